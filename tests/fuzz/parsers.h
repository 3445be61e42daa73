#pragma once

#include <map>
#include <string_view>

namespace rainshot {

/// Each reads the bytes or throws Error; anything else is a fault.
using Parser = void (*)(std::string_view bytes);

/// By the names of their folders of seeds.
const std::map<std::string_view, Parser>& parsers();

}  // namespace rainshot
