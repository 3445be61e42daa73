#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/params/parameter.h"

namespace rainshot {

/// What to tell someone who wrote the undeclared `key` in `section` ("" for the top level).
std::string advice_for_unknown_key(std::string_view key, std::string_view section,
                                   const std::vector<Parameter>& declarations);

}  // namespace rainshot
