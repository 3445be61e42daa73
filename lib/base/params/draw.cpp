#include "base/params/draw.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;

void mark_drawn(YamlNode& node) {
    node.drawn = true;
    std::ranges::for_each(node.children, mark_drawn);
}

YamlNode random_number(const YamlNode& ends, double share) {
    const bool pair = ends.kind == Kind::list && ends.children.size() == 2;
    const auto low = pair ? parse_number(ends.children[0].text) : std::nullopt;
    const auto high = pair ? parse_number(ends.children[1].text) : std::nullopt;
    if (!low || !high || *low > *high) {
        throw Error(ends.where(),
                    R"("random" needs two numbers, the lesser first, as in {random: [1, 20]})");
    }
    YamlNode number = ends;
    number.kind = Kind::scalar;
    const double rounded = *parse_number(fmt::format("{:.5g}", std::lerp(*low, *high, share)));
    number.text = fmt::format("{}", std::clamp(rounded, *low, *high));
    return number;
}

YamlNode chosen_item(const YamlNode& items, double share) {
    if (items.kind != Kind::list || items.children.empty())
        throw Error(items.where(), R"("choice" needs a list of values, as in {choice: [1, 2, 5]})");
    return items.children[static_cast<size_t>(share * static_cast<double>(items.children.size()))];
}

}  // namespace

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

void draw_values(YamlNode& node, const std::string& key_path, uint64_t seed) {
    uint64_t key = hash_of(seed);
    for (const char letter : key_path) key = mix(key, static_cast<unsigned char>(letter));
    // What is chosen may itself be drawn.
    for (Random random(key); node.find("random") != nullptr || node.find("choice") != nullptr;) {
        const YamlNode* ends = node.find("random");
        const std::string form = ends != nullptr ? "random" : "choice";
        YamlNode value = ends != nullptr ? random_number(*ends, random.uniform())
                                         : chosen_item(*node.find(form), random.uniform());
        mark_drawn(value);
        std::erase_if(node.children, [&](const YamlNode& child) { return child.key == form; });
        if (value.is_section()) {
            // An inner draw must be made before the keys beside this one can override it.
            draw_values(value, key_path, random.bits());
            draw_values(node, key_path, seed);
            return fill_in(node, value);
        }
        if (!node.children.empty()) {
            throw Error(node.children[0].where(),
                        fmt::format("only a choice of sections may have keys beside it, such as {}",
                                    in_quotes(node.children[0].key)));
        }
        if (key_path.empty())
            throw Error(value.where(), "a choice of whole shots must list maps of keys");
        value.key = node.key;
        node = std::move(value);
    }
    for (size_t i = 0; i < node.children.size(); ++i) {
        YamlNode& child = node.children[i];
        draw_values(child,
                    join_key_path(key_path, node.kind == Kind::map ? child.key : std::to_string(i)),
                    seed);
    }
}

}  // namespace rainshot
