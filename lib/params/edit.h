#pragma once

#include <string>
#include <string_view>

namespace rainshot {

/// `yaml` with one `key.path=VALUE` applied as `Document::set` would apply it, and its comments and
/// layout kept. VALUE is written as given, so a path in it must suit the file. Throws Error where
/// the edit would change anything else, as under an alias.
std::string with_assignment(std::string_view yaml, std::string_view assignment);

/// Any text as a YAML scalar that reads back unchanged.
std::string yaml_quoted(std::string_view text);

}  // namespace rainshot
