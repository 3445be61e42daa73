#include "base/params/edit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/core/text.h"
#include "base/params/yaml.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;
using Steps = std::span<const std::string_view>;
/// Every scalar by its key path. Empty sections say nothing, so they are left out.
using Leaves = std::map<std::string, std::string>;

void collect(const YamlNode& node, const std::string& path, Leaves& leaves) {
    if (node.kind == Kind::scalar) leaves[path] = node.text;
    for (size_t i = 0; i < node.children.size(); ++i) {
        const YamlNode& child = node.children[i];
        collect(child, join_key_path(path, node.kind == Kind::list ? std::to_string(i) : child.key),
                leaves);
    }
}

/// Whether it needs no quotes.
bool is_bare(const std::string& text) {
    const auto ordinary = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("._-/").contains(letter);
    };
    return !text.empty() && text != "-" && lower_case(text) != "null" &&
           std::ranges::all_of(text, ordinary);
}

/// Wraps `value` in the maps and lists that `steps` lead through.
std::string nested(Steps steps, const std::string& value) {
    if (steps.empty()) return value;
    const std::string inner = nested(steps.subspan(1), value);
    return parse_integer(steps[0]) ? fmt::format("[{}]", inner)
                                   : fmt::format("{{{}: {}}}", steps[0], inner);
}

/// Finds the text of the nodes of a parsed file, which know only where they begin.
class Editor {
public:
    explicit Editor(std::string text) : text_(std::move(text)), root_(parse_yaml(text_, {})) {}

    const YamlNode& root() const { return root_; }

    std::string assigned(Steps steps, const std::string& value) const {
        const YamlNode* node = &root_;
        bool in_flow = false;
        for (; !steps.empty() && node->follow(steps[0]) != nullptr; steps = steps.subspan(1)) {
            in_flow = in_flow || is_flow(*node);
            node = node->follow(steps[0]);
        }
        if (node == &root_ && root_.kind == Kind::null) {
            return fmt::format("{}{}{}: {}\n", text_,
                               text_.empty() || text_.ends_with('\n') ? "" : "\n", steps[0],
                               nested(steps.subspan(1), value));
        }
        if (steps.empty() || node->kind == Kind::null)
            return replaced(*node, in_flow, nested(steps, value));
        return appended(*node, (node->kind == Kind::map ? fmt::format("{}: ", steps[0]) : "") +
                                   nested(steps.subspan(1), value));
    }

private:
    size_t offset_of(const YamlNode& node) const {
        size_t offset = 0;
        for (int line = 1; line < node.line; ++line) offset = text_.find('\n', offset) + 1;
        return offset + node.column - 1;
    }

    size_t line_end(size_t at) const { return std::min(text_.find('\n', at), text_.size()); }

    /// Returns the offset just past the key's colon, or the start of a list's item.
    size_t slot_of(const YamlNode& node) const {
        return node.key.empty() ? offset_of(node) : text_.find(':', offset_of(node)) + 1;
    }

    /// Returns the offset of the value itself, past any space, comment and anchor.
    size_t start_of(const YamlNode& node) const {
        for (size_t at = slot_of(node);;) {
            at = std::min(text_.find_first_not_of(" \t\n", at), text_.size());
            if (text_[at] != '#' && text_[at] != '&') return at;
            at = text_[at] == '#' ? line_end(at) : text_.find_first_of(" \n", at);
        }
    }

    bool is_flow(const YamlNode& node) const {
        const char first = text_[start_of(node)];
        return (node.kind == Kind::map && first == '{') ||
               (node.kind == Kind::list && first == '[');
    }

    size_t end_of(const YamlNode& node, bool in_flow) const {
        if (node.kind == Kind::null) return slot_of(node);
        size_t at = start_of(node);
        if (node.kind != Kind::scalar && text_[at] != '*') {
            const size_t last = node.children.empty()
                                    ? at + 1
                                    : end_of(node.children.back(), in_flow || is_flow(node));
            if (!is_flow(node)) return last;
            for (at = text_.find_first_of("#]}", last); text_.at(at) == '#';)
                at = text_.find_first_of("#]}", line_end(at));
            return at + 1;
        }
        if (const char quote = text_[at]; quote == '\'' || quote == '"') {
            for (++at; text_.at(at) != quote || (quote == '\'' && text_[at + 1] == quote); ++at) {
                if (text_[at] == (quote == '"' ? '\\' : quote)) ++at;
            }
            return at + 1;
        }
        const size_t stop = std::min({line_end(at), text_.find(" #", at),
                                      in_flow ? text_.find_first_of(",]}", at) : text_.size()});
        return text_.find_last_not_of(" \t", stop - 1) + 1;
    }

    std::string replaced(const YamlNode& node, bool in_flow, const std::string& value) const {
        const size_t slot = slot_of(node);
        const size_t end = end_of(node, in_flow);
        if (node.kind != Kind::null && start_of(node) < line_end(slot)) {
            return text_.substr(0, start_of(node)) + value + text_.substr(end);
        }
        // The value moves up to its key's line. Comments on the lines that it leaves stay.
        const size_t first_end = std::max(line_end(slot), slot);
        std::string text = fmt::format("{} {}{}", text_.substr(0, slot), value,
                                       text_.substr(slot, first_end - slot));
        const size_t last_end = std::max(line_end(end), first_end);
        for (const std::string_view line :
             split(std::string_view(text_).substr(first_end, last_end - first_end), '\n')) {
            const size_t comment = trim(line).starts_with('#') ? line.find('#') : line.find(" # ");
            if (comment == std::string_view::npos) continue;
            text += fmt::format("\n{}{}", line.substr(0, line.find_first_not_of(' ')),
                                trim(line.substr(comment)));
        }
        return text + text_.substr(last_end);
    }

    std::string appended(const YamlNode& parent, const std::string& entry) const {
        const auto insert = [&](size_t at, const std::string& more) {
            return text_.substr(0, at) + more + text_.substr(at);
        };
        if (parent.children.empty()) return insert(start_of(parent) + 1, entry);
        if (is_flow(parent)) return insert(end_of(parent.children.back(), true), ", " + entry);
        const size_t first = start_of(parent);
        const size_t indent = first - (text_.rfind('\n', first) + 1);
        return insert(
            line_end(end_of(parent, false)),
            fmt::format("\n{:{}}{}{}", "", indent, parent.kind == Kind::list ? "- " : "", entry));
    }

    std::string text_;
    YamlNode root_;
};

std::string assigned(const std::string& text, const std::string& key_path, const YamlNode& value,
                     const std::string& spelled) {
    const Editor editor(text);
    const YamlNode* old = editor.root().follow(key_path);
    if (value.is_section() && old != nullptr && old->is_section()) {
        std::string merged = text;
        for (const YamlNode& child : value.children) {
            merged = assigned(merged, join_key_path(key_path, child.key), child, flow_text(child));
        }
        return merged;
    }

    Leaves expected;
    collect(editor.root(), "", expected);
    std::erase_if(expected,
                  [&](const auto& leaf) { return (leaf.first + '.').starts_with(key_path + '.'); });
    collect(value, key_path, expected);
    try {
        std::string edited = editor.assigned(split(key_path, '.'), spelled);
        Leaves found;
        collect(parse_yaml(edited, {}), "", found);
        if (found == expected) return edited;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): refused just below.
    }
    throw Error(fmt::format(
        "{} cannot be changed in place without changing something else; edit the file by hand",
        in_quotes(key_path)));
}

}  // namespace

std::string flow_text(const YamlNode& node) {
    if (node.kind == Kind::scalar) return is_bare(node.text) ? node.text : yaml_quoted(node.text);
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const YamlNode& child : node.children) {
        parts.push_back((node.kind == Kind::map ? child.key + ": " : "") + flow_text(child));
    }
    return node.kind == Kind::list ? fmt::format("[{}]", fmt::join(parts, ", "))
                                   : fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::string with_assignment(std::string_view yaml, std::string_view assignment) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) throw Error("expected key.path=VALUE");
    const std::string spelled(trim(assignment.substr(equals + 1)));

    std::string text(without_byte_order_mark(yaml));
    const std::string_view mark = yaml.substr(0, yaml.size() - text.size());
    const bool windows_lines = std::erase(text, '\r') > 0;
    text = assigned(text, std::string(trim(assignment.substr(0, equals))), parse_yaml(spelled, {}),
                    spelled);
    return fmt::format("{}{}", mark, fmt::join(split(text, '\n'), windows_lines ? "\r\n" : "\n"));
}

std::vector<std::string> items_of(std::string_view values, const std::string& source) {
    const YamlNode list =
        parse_yaml(fmt::format("[{}]", values), {source, {}, YamlOrigin::Syntax::flag});
    std::vector<std::string> items(list.children.size());
    std::ranges::transform(list.children, items.begin(), flow_text);
    return items;
}

std::string yaml_quoted(std::string_view text) {
    return fmt::format("'{}'", fmt::join(split(text, '\''), "''"));
}

}  // namespace rainshot
