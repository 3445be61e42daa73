#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rainshot {

struct YamlNode;

/// A value as one line of YAML.
std::string flow_text(const YamlNode& node);

/// `yaml` with one `key.path=VALUE` applied as `Document::set` would apply it, and its comments and
/// layout kept. VALUE is written as given, so a path in it must suit the file. Throws Error where
/// the edit would change anything else, as under an alias.
std::string with_assignment(std::string_view yaml, std::string_view assignment);

/// The YAML of each of some values that are separated by commas. `source` locates an Error.
std::vector<std::string> items_of(std::string_view values, const std::string& source);

/// Any text as a YAML scalar that reads back unchanged.
std::string yaml_quoted(std::string_view text);

}  // namespace rainshot
