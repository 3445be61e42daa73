#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/params/schema.h"

namespace rainshot {

/// One declaration of a `describe` function, as data that can be walked.
struct Parameter {
    enum class Kind : uint8_t {
        flag,
        integer,
        integers,
        number,
        numbers,
        points,
        corners,
        text,
        path,
        paths,
        frames,
        rate,
        choice,
        choices,
        section,
        list
    };

    Kind kind = Kind::section;
    std::string name{};
    std::string help{};
    std::string default_json{};  ///< It is in the key's unit, or empty if there is no default.
    Range range{};
    bool keyframes = false;
    size_t count = 1;                            ///< `integers` and `numbers` hold this many.
    std::vector<std::string> names{};            ///< A choice is one of these.
    std::vector<std::filesystem::path> files{};  ///< Paths are kept as they were given.
    std::vector<Parameter> children{};           ///< A list has the keys of one item here.

    bool has_children() const { return kind == Kind::section || kind == Kind::list; }
};

/// Everything that `describe` declares. The lists of items in its settings are left empty.
std::vector<Parameter> declarations_of(const Schema::Body& describe);

/// Like `declarations_of`, but with the settings' present values as `default_json`: numbers exact,
/// paths absolute, and a nameless section for each item of a list.
std::vector<Parameter> snapshot_of(const Schema::Body& describe);

}  // namespace rainshot
