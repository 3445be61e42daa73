#pragma once

#include <string>

#include "params/schema.h"

namespace rainshot {

/// Every setting that has a value, as YAML that reads back exactly, from any folder.
/// `omitted` are key paths to leave out.
std::string yaml_of(const Schema::Body& describe, std::span<const std::string_view> omitted = {});

}  // namespace rainshot
