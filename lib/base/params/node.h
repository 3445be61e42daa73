#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/error.h"

namespace rainshot {

/// The file or `--set` flag that a node came from. Each node has its own, since one tree mixes
/// several.
struct YamlOrigin {
    /// A flag is YAML with no lines to point at.
    enum class Syntax : uint8_t { yaml, flag, json };

    std::string name;
    std::filesystem::path base_folder;
    Syntax syntax = Syntax::yaml;
};

/// A YAML value with its aliases expanded. Scalars stay text until a parameter gives them a type.
struct YamlNode {
    enum class Kind : uint8_t { null, scalar, list, map };

    Kind kind = Kind::null;
    std::string key{};   ///< Only the children of a map have one.
    std::string text{};  ///< A null keeps here any file name that YAML took for a comment.
    std::vector<YamlNode> children{};
    std::shared_ptr<const YamlOrigin> origin{};
    int line = 0;  ///< In a map it is the key's line, since yaml-cpp misplaces nulls and aliases.
    int column = 0;
    /// It came from a `random` or a `choice`. A random number keeps its two ends as children.
    bool drawn = false;

    Location where() const;
    const YamlNode* find(std::string_view child_key) const;
    YamlNode* find(std::string_view child_key);
    /// What a dotted path of keys and list indices leads to, or null.
    const YamlNode* follow(std::string_view key_path) const;
    YamlNode* follow(std::string_view key_path);

    /// Nothing follows the key, as when a section's lines are all commented out.
    bool is_blank() const { return kind == Kind::null && text.empty(); }
    /// A map keyed by frame numbers, which is one value and not a section.
    bool is_keyframes() const;
    bool is_section() const { return kind == Kind::map && !is_keyframes(); }
};

/// "camera" and "f_stop" give "camera.f_stop".
std::string join_key_path(std::string_view parent, std::string_view key);

/// Such a name stands where a path does, but is no file: OpenColorIO holds the config itself.
inline bool names_built_in_config(std::string_view name) {
    return name.starts_with("ocio://");
}

}  // namespace rainshot
