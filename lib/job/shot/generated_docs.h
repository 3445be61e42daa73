#pragma once

#include <map>
#include <string>

namespace rainshot {

/// The text of each generated file in docs/, by name.
std::map<std::string, std::string> generated_docs();

}  // namespace rainshot
