#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/params/schema.h"

namespace rainshot {

/// One declaration, as data.
struct Parameter {
    enum class Kind : uint8_t {
        flag,
        integer,
        integers,
        number,
        numbers,
        points,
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
    std::string default_json{};  ///< In the key's unit. Empty when there is no default.
    Range range{};
    bool keyframes = false;
    size_t count = 1;                            ///< Of integers or numbers.
    std::vector<std::string> names{};            ///< Of choices.
    std::vector<std::filesystem::path> files{};  ///< Of paths, as they were given.
    std::vector<Parameter> children{};           ///< Of a section, or of one item of a list.

    bool has_children() const { return kind == Kind::section || kind == Kind::list; }
};

/// Everything that `describe` declares. The lists of items in its settings are left empty.
std::vector<Parameter> declarations_of(const Schema::Body& describe);

/// The same with the settings' present values as `default_json`: numbers exact, paths absolute,
/// and a nameless section for each item of a list.
std::vector<Parameter> snapshot_of(const Schema::Body& describe);

}  // namespace rainshot
