#include "base/params/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/text.h"

namespace rainshot {

Location YamlNode::where() const {
    return {origin->name, origin->syntax == YamlOrigin::Syntax::flag ? 0 : line, column};
}

const YamlNode* YamlNode::find(std::string_view child_key) const {
    if (kind != Kind::map) return nullptr;
    const auto child = std::ranges::find(children, child_key, &YamlNode::key);
    return child == children.end() ? nullptr : &*child;
}

YamlNode* YamlNode::find(std::string_view child_key) {
    return const_cast<YamlNode*>(std::as_const(*this).find(child_key));
}

const YamlNode* YamlNode::follow(std::string_view key_path) const {
    const YamlNode* node = this;
    for (const std::string_view step : split(key_path, '.')) {
        const int64_t index = parse_integer(step).value_or(-1);
        const bool item =
            node->kind == Kind::list && index >= 0 && index < std::ssize(node->children);
        node = item ? &node->children[index] : node->find(step);
        if (node == nullptr) break;
    }
    return node;
}

YamlNode* YamlNode::follow(std::string_view key_path) {
    return const_cast<YamlNode*>(std::as_const(*this).follow(key_path));
}

bool YamlNode::is_keyframes() const {
    return kind == Kind::map && std::ranges::any_of(children, [](const YamlNode& child) {
               return parse_number(child.key).has_value();
           });
}

std::string join_key_path(std::string_view parent, std::string_view key) {
    return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", key);
}

}  // namespace rainshot
