#include "params/writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "params/outline.h"

namespace rainshot {
namespace {

/// Values are written as JSON, which YAML reads too.
std::string lines_of(const std::vector<Parameter>& parameters, const std::string& indent) {
    std::string yaml;
    for (const Parameter& parameter : parameters) {
        if (!parameter.has_children()) {
            if (parameter.default_json.empty()) continue;
            yaml += fmt::format("{}{}: {}\n", indent, parameter.name, parameter.default_json);
            continue;
        }
        const bool item = parameter.name.empty();
        const std::string inner = lines_of(parameter.children, indent + "  ");
        // An empty list is written out, or a preset's would take its place.
        const bool empty_list = parameter.kind == Parameter::Kind::list && inner.empty();
        if (!item && !empty_list && inner.empty()) continue;
        yaml += fmt::format("{}{}{}\n{}", indent, item ? "-" : parameter.name + ":",
                            empty_list ? " []" : "", inner);
    }
    return yaml;
}

template <class Spell>
void respell_paths(std::vector<Parameter>& parameters, const Spell& spell) {
    for (Parameter& parameter : parameters) {
        respell_paths(parameter.children, spell);
        if (parameter.files.empty()) continue;
        std::vector<std::string> words(parameter.files.size());
        std::ranges::transform(parameter.files, words.begin(), spell);
        parameter.default_json = fmt::format("[{}]", fmt::join(words, ", "));
    }
}

}  // namespace

std::string yaml_of(const Schema::Body& describe) {
    return lines_of(snapshot_of(describe), "");
}

std::string yaml_of(const Schema::Body& describe,
                    const std::function<std::string(const std::filesystem::path&)>& spell) {
    std::vector<Parameter> parameters = snapshot_of(describe);
    respell_paths(parameters, spell);
    return lines_of(parameters, "");
}

}  // namespace rainshot
