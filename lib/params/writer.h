#pragma once

#include <string>

#include "params/schema.h"

namespace rainshot {

/// Every setting that has a value, as YAML that reads back exactly, from any folder.
std::string yaml_of(const Schema::Body& describe);

/// The same with `spell(file)` in the place of each path.
std::string yaml_of(const Schema::Body& describe,
                    const std::function<std::string(const std::filesystem::path&)>& spell);

}  // namespace rainshot
