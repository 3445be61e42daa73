#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/params/node.h"
#include "base/params/parameter.h"
#include "base/params/reference.h"
#include "base/params/spelling.h"

namespace rainshot {
namespace {

std::string allowed_values(const Parameter& parameter) {
    const std::vector<std::string_view> names(parameter.names.begin(), parameter.names.end());
    std::string range = spelling::range(parameter.range);
    switch (parameter.kind) {
        case Parameter::Kind::flag:
            return "true or false";
        case Parameter::Kind::integer:
            return fmt::format("{}, whole", range);
        case Parameter::Kind::integers:
            return fmt::format("{} whole numbers, {}", parameter.count, range);
        case Parameter::Kind::numbers:
            return fmt::format("{} numbers, {}", parameter.count, range);
        case Parameter::Kind::points:
            return fmt::format("a list of `[x, y]`, {}", range);
        case Parameter::Kind::corners:
            return fmt::format("four of `[x, y]`, {}", range);
        case Parameter::Kind::text:
            return "a name";
        case Parameter::Kind::path:
            return "a file";
        case Parameter::Kind::paths:
            return "a file, or a list of files";
        case Parameter::Kind::frames:
            return "frames, such as `1-48,60`";
        case Parameter::Kind::rate:
            return "a number or a fraction";
        case Parameter::Kind::choice:
            return spelling::alternatives(names);
        case Parameter::Kind::choices:
            return fmt::format("any of {}", fmt::join(names, ", "));
        default:
            return range;
    }
}

std::string default_cell(std::string json) {
    std::erase(json, '"');  // YAML needs no quotes here.
    return json.empty() ? "omitted" : fmt::format("`{}`", json);
}

std::string help_cell(std::string_view help) {
    std::string cell;
    for (const char letter : help) {
        if (letter == '|') cell += '\\';
        cell += letter == '\n' ? ' ' : letter;
    }
    return cell;
}

std::string table(const std::vector<Parameter>& parameters) {
    std::string rows;
    for (const Parameter& parameter : parameters) {
        if (parameter.has_children()) continue;
        rows += fmt::format("| `{}` | {} | {} | {} | {} |\n", parameter.name,
                            default_cell(parameter.default_json), allowed_values(parameter),
                            parameter.keyframes ? "yes" : "", help_cell(parameter.help));
    }
    if (rows.empty()) return rows;
    return fmt::format(
        "\n| Key | Default | Range | Keyframes | Meaning |\n|---|---|---|---|---|\n{}", rows);
}

std::string sections(const std::vector<Parameter>& parameters, std::string_view parent) {
    std::string text;
    for (const Parameter& section : parameters) {
        if (!section.has_children()) continue;
        const std::string key_path = join_key_path(parent, section.name);
        text += fmt::format(
            "\n## `{}`\n\n{}{}\n", key_path, section.help,
            section.kind == Parameter::Kind::list ? " A list; each item has these keys." : "");
        text += table(section.children);
        text += sections(section.children, key_path);
    }
    return text;
}

}  // namespace

std::string reference_tables(const Schema::Body& describe) {
    const std::vector<Parameter> declarations = declarations_of(describe);
    return fmt::format("## Top level\n{}{}", table(declarations), sections(declarations, ""));
}

}  // namespace rainshot
