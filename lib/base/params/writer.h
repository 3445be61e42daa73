#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "base/params/schema.h"

namespace rainshot {

using PathSpelling = std::function<std::string(const std::filesystem::path&)>;

/// Every setting that has a value, as YAML that reads back exactly, from any folder.
/// `omitted` are key paths to leave out. If `spell` is given, each path is written as it returns
/// it.
std::string yaml_of(const Schema::Body& describe, std::span<const std::string_view> omitted = {},
                    const PathSpelling& spell = {});

}  // namespace rainshot
