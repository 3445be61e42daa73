#include "base/params/writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/params/node.h"
#include "base/params/parameter.h"

namespace rainshot {
namespace {

std::string value_of(const Parameter& parameter, const PathSpelling& spell) {
    if (!spell || parameter.files.empty()) return parameter.default_json;
    std::vector<std::string> words(parameter.files.size());
    std::ranges::transform(parameter.files, words.begin(), spell);
    return fmt::format("[{}]", fmt::join(words, ", "));
}

/// Values are written as JSON, which YAML reads too.
std::string lines_of(const std::vector<Parameter>& parameters, const std::string& indent,
                     const std::string& section, std::span<const std::string_view> omitted,
                     const PathSpelling& spell) {
    std::string yaml;
    for (const Parameter& parameter : parameters) {
        const std::string key_path = join_key_path(section, parameter.name);
        if (std::ranges::contains(omitted, key_path)) continue;
        if (!parameter.has_children()) {
            if (parameter.default_json.empty()) continue;
            yaml += fmt::format("{}{}: {}\n", indent, parameter.name, value_of(parameter, spell));
            continue;
        }
        const bool item = parameter.name.empty();
        const std::string inner =
            lines_of(parameter.children, indent + "  ", key_path, omitted, spell);
        // An empty list is written out, or a preset's would take its place.
        const bool empty_list = parameter.kind == Parameter::Kind::list && inner.empty();
        if (!item && !empty_list && inner.empty()) continue;
        yaml += fmt::format("{}{}{}\n{}", indent, item ? "-" : parameter.name + ":",
                            empty_list ? " []" : "", inner);
    }
    return yaml;
}

}  // namespace

std::string yaml_of(const Schema::Body& describe, std::span<const std::string_view> omitted,
                    const PathSpelling& spell) {
    return lines_of(snapshot_of(describe), "", "", omitted, spell);
}

}  // namespace rainshot
