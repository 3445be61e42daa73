#include "base/params/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/text.h"
#include "base/params/draw.h"
#include "base/params/edit.h"
#include "base/params/field.h"
#include "base/params/reader.h"
#include "base/params/yaml.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;
constexpr size_t max_key_path_steps = 32;
constexpr size_t longest_chain = 32;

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

/// Removes each null that stands over an inherited value.
void take_back(YamlNode& own, const YamlNode& inherited) {
    if (!own.is_section()) return;
    std::erase_if(own.children, [&](const YamlNode& child) {
        const YamlNode* old = inherited.find(child.key);
        return old != nullptr && !old->is_blank() && child.is_blank();
    });
    for (YamlNode& child : own.children) {
        if (const YamlNode* old = inherited.find(child.key)) take_back(child, *old);
    }
}

void add_drawn_keys(const YamlNode& node, const std::string& key_path,
                    std::vector<std::string>& keys) {
    if (node.drawn && !node.is_section()) return keys.push_back(key_path);
    for (size_t i = 0; i < node.children.size(); ++i) {
        const YamlNode& child = node.children[i];
        add_drawn_keys(
            child, join_key_path(key_path, node.kind == Kind::map ? child.key : std::to_string(i)),
            keys);
    }
}

bool same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code unreadable;
    return equivalent(one, other, unreadable);
}

Document file_alone(const std::filesystem::path& file) {
    return Document::parse(read_text_file(file, Document::max_file_megabytes), file.string(),
                           file.parent_path());
}

}  // namespace

Document Document::load(const std::filesystem::path& file,
                        const std::vector<std::string>& assignments) {
    Document document = file_alone(file);
    document.resolve(assignments);
    return document;
}

Document Document::load_text(std::string_view yaml, std::string source_name,
                             const std::vector<std::string>& assignments) {
    Document document = parse(yaml, std::move(source_name), {});
    document.resolve(assignments);
    return document;
}

void Document::resolve(const std::vector<std::string>& assignments) {
    // These two decide what the rest are applied to.
    const auto comes_first = [](std::string_view assignment) {
        const std::string_view key = trim(assignment.substr(0, assignment.find('=')));
        return key == extends_key || key == seed_key;
    };
    for (const std::string& assignment : assignments) {
        if (comes_first(assignment)) set(assignment);
    }
    inherit({root_.origin->name}, std::nullopt);
    for (const std::string& assignment : assignments) {
        if (!comes_first(assignment)) set(assignment);
    }
}

// Each file's values are drawn before it is merged, so that they override as plain ones do.
void Document::inherit(std::vector<std::filesystem::path> chain, std::optional<int64_t> seed) {
    const YamlNode* own_seed = root_.find(seed_key);
    if (!seed && own_seed != nullptr) seed = parse_integer(trim(own_seed->text));
    std::optional<Document> base = read_base(std::move(chain), seed);
    seed_ = base ? base->seed_ : seed.value_or(seed_);
    draw_values(root_, "", seed_);
    for (const std::string_view key : {seed_key, extends_key}) {
        if (const YamlNode* node = root_.find(key); node != nullptr && node->drawn) {
            throw Error(node->where(),
                        fmt::format("{} decides what is drawn, so it cannot be drawn itself",
                                    in_quotes(key)));
        }
    }
    if (!base) return;
    underlay(*base);
    take_back(root_, base->root_);
    base_ = std::make_shared<const Document>(std::move(*base));
}

std::optional<Document> Document::read_base(std::vector<std::filesystem::path> chain,
                                            std::optional<int64_t> seed) const {
    const YamlNode* key = root_.find(extends_key);
    if (key == nullptr) return std::nullopt;
    const std::filesystem::path file = YamlField(*key, key->key).path();
    if (file.empty()) return std::nullopt;
    require_file(file, key->where());
    const bool circle =
        std::ranges::any_of(chain, [&](const auto& each) { return same_file(each, file); });
    chain.push_back(file);
    if (circle) {
        std::string names;
        for (const auto& each : chain) names += (names.empty() ? "" : " extends ") + each.string();
        throw Error(key->where(), "these shots extend each other in a circle: " + names);
    }
    if (chain.size() > longest_chain) {
        throw Error(key->where(),
                    fmt::format("more than {} shots extend one another", longest_chain));
    }
    Document base = file_alone(file);
    base.inherit(std::move(chain), seed);
    return base;
}

std::vector<std::string> Document::drawn_keys() const {
    std::vector<std::string> keys;
    add_drawn_keys(root_, "", keys);
    return keys;
}

std::vector<std::filesystem::path> Document::bases() const {
    std::vector<std::filesystem::path> files;
    for (const Document* base = base_.get(); base != nullptr; base = base->base_.get())
        files.emplace_back(base->root_.origin->name);
    return files;
}

const Document* Document::base_that_sets(std::string_view key_path) const {
    const YamlNode* node = root_.follow(key_path);
    if (node == nullptr) return nullptr;
    const Document* base = base_.get();
    while (base != nullptr && base->root_.origin != node->origin) base = base->base_.get();
    return base;
}

std::optional<std::string> Document::inherited_list(std::string_view key_path) const {
    for (size_t dot = key_path.find('.'); dot != std::string_view::npos;
         dot = key_path.find('.', dot + 1)) {
        const std::string_view parent = key_path.substr(0, dot);
        const YamlNode* node = root_.follow(parent);
        if (node != nullptr && node->kind == Kind::list && base_that_sets(parent) != nullptr)
            return fmt::format("{}={}", parent, flow_text(*node));
    }
    return std::nullopt;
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
    if (equals == std::string_view::npos || std::ranges::contains(steps, "") ||
        steps.size() > max_key_path_steps) {
        throw Error({origin.name}, "expected key.path=VALUE, such as camera.f_stop=4");
    }
    YamlNode value = parse_yaml(assignment.substr(equals + 1), origin);
    if (value.kind == Kind::null) {
        throw Error({origin.name},
                    R"(there is no value; one that starts with "#" or "%" needs quotes that )"
                    R"(the shell passes on, as in "'####.exr'")");
    }
    draw_values(value, std::string(key_path), seed_);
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
