#pragma once

#include <string>

#include "params/schema.h"

namespace rainshot {

/// Every setting that has a value, as YAML that reads back exactly, from any folder.
std::string yaml_of(const Schema::Body& describe);

}  // namespace rainshot
