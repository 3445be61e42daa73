#include "base/params/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/text.h"
#include "base/params/field.h"
#include "base/params/reader.h"
#include "base/params/yaml.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;
constexpr size_t max_key_path_steps = 32;

void fill_in(YamlNode& own, const YamlNode& defaults) {
    if (!defaults.is_section()) return;
    if (own.is_blank()) own.kind = Kind::map;
    if (!own.is_section()) return;
    for (const YamlNode& fallback : defaults.children) {
        if (YamlNode* child = own.find(fallback.key)) {
            fill_in(*child, fallback);
        } else {
            own.children.push_back(fallback);
        }
    }
}

/// The child to assign to, added if need be.
YamlNode& child_to_set(YamlNode& parent, std::string_view step, const YamlNode& value) {
    const auto index = parse_integer(step);
    if (parent.kind == Kind::null) parent.kind = index ? Kind::list : Kind::map;
    if (parent.kind == Kind::scalar || parent.is_keyframes()) {
        throw Error(value.where(),
                    fmt::format("{} is one value, to be set whole", in_quotes(parent.key)));
    }
    if (YamlNode* child = parent.follow(step)) return *child;
    if (parent.kind == Kind::list && index != std::ssize(parent.children)) {
        throw Error(value.where(),
                    fmt::format("{} has no item {}; items count from 0, and {} would add one",
                                in_quotes(parent.key), in_quotes(step), parent.children.size()));
    }
    parent.children.push_back({.key = std::string(step), .origin = value.origin});
    return parent.children.back();
}

}  // namespace

Document Document::load(const std::filesystem::path& file) {
    return parse(read_text_file(file, max_file_megabytes), file.string(), file.parent_path());
}

Document Document::parse(std::string_view yaml, std::string source_name,
                         std::filesystem::path base_folder) {
    YamlNode root = parse_yaml(yaml, {std::move(source_name), std::move(base_folder)});
    YamlField(root, "").expect_section();
    root.kind = Kind::map;
    return Document(std::move(root));
}

void Document::set(std::string_view assignment) {
    const size_t equals = assignment.find('=');
    const std::string_view key_path = trim(assignment.substr(0, equals));
    const YamlOrigin origin{fmt::format("--set {}", key_path), {}, YamlOrigin::Syntax::flag};
    const auto steps = split(key_path, '.');
    if (equals == std::string_view::npos || std::ranges::count(steps, "") > 0 ||
        steps.size() > max_key_path_steps) {
        throw Error({origin.name}, "expected key.path=VALUE, such as camera.f_stop=4");
    }
    YamlNode value = parse_yaml(assignment.substr(equals + 1), origin);
    if (value.kind == Kind::null) {
        throw Error({origin.name},
                    R"(there is no value; one that starts with "#" or "%" needs quotes that )"
                    R"(the shell passes on, as in "'####.exr'")");
    }
    assign(key_path, std::move(value));
}

void Document::set_text(std::string_view key_path, std::string text) {
    assign(key_path, {.kind = Kind::scalar, .text = std::move(text), .origin = root_.origin});
}

void Document::assign(std::string_view key_path, YamlNode value) {
    YamlNode* target = &root_;
    for (const std::string_view step : split(key_path, '.'))
        target = &child_to_set(*target, step, value);
    fill_in(value, *target);
    value.key = target->key;
    *target = std::move(value);
}

void Document::underlay(const Document& defaults) {
    fill_in(root_, defaults.root_);
}

void Document::read(const Schema::Body& describe) const {
    read_tree(root_, describe);
}

Location Document::where(std::string_view key_path) const {
    const YamlNode* node = root_.follow(key_path);
    return node != nullptr ? node->where() : Location{root_.origin->name};
}

bool Document::has(std::string_view key_path) const {
    return root_.follow(key_path) != nullptr;
}

}  // namespace rainshot
