#pragma once

#include <string_view>

#include "base/params/node.h"

namespace rainshot {

/// Throws Error for bad syntax, and wherever yaml-cpp would silently lose or change text.
YamlNode parse_yaml(std::string_view text, YamlOrigin origin);

}  // namespace rainshot
