#pragma once

#include <string>

#include "base/params/node.h"

namespace rainshot {

/// JSON as the tree that YAML is read into, so that each value knows its line and column.
/// `text` has Unix line ends.
YamlNode parse_json(const std::string& text, const std::filesystem::path& file);

}  // namespace rainshot
