#include "io/stills/exr_channels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

struct Layer {
    std::array<int, 3> rgb{};
    bool plain = false;  ///< Its channels' names have no prefix.
    bool customary = false;
    bool colour = true;
};

/// `name` ends in its dot.
bool is_customary(std::string_view name) {
    return name.ends_with("combined.") || name.ends_with("beauty.") || name.ends_with("rgba.") ||
           name == "rgb.";
}

std::optional<Layer> main_layer(const std::vector<std::string>& spelled) {
    std::vector<std::string> names(spelled.size());
    std::ranges::transform(spelled, names.begin(), lower_case);
    const int count = std::ssize(names);
    const auto find = [&](const std::string& name) -> int {
        return std::ranges::find(names, name) - names.begin();
    };

    std::optional<Layer> best;
    int best_rank = -1;
    for (int red = 0; red < count; ++red) {
        const std::string layer = names[red].substr(0, names[red].rfind('.') + 1);
        const bool in_full = names[red] == layer + "red";
        if (!in_full && names[red] != layer + "r") continue;
        const int green = find(layer + (in_full ? "green" : "g"));
        const int blue = find(layer + (in_full ? "blue" : "b"));
        const bool customary = is_customary(layer);
        const int rank = layer.empty() ? 2 : static_cast<int>(customary);
        if (green == count || blue == count || rank <= best_rank) continue;
        best = Layer{{red, green, blue}, layer.empty(), customary};
        best_rank = rank;
    }
    if (best) return best;

    const int grey = count == 1 ? 0 : find("y");
    if (grey < count && find("ry") == count)
        return Layer{.rgb = {grey, grey, grey}, .colour = false};
    return std::nullopt;
}

}  // namespace

int main_part(const std::vector<ExrPart>& parts) {
    const auto rank = [](const ExrPart& part) -> std::array<bool, 4> {
        const auto layer = main_layer(part.channels);
        if (!layer) return {};
        return {true, layer->colour,
                layer->customary || (layer->plain && is_customary(lower_case(part.name) + ".")),
                layer->plain};
    };
    return static_cast<int>(std::ranges::max_element(parts, {}, rank) - parts.begin());
}

std::array<int, 3> rgb_by_name(const std::vector<std::string>& spelled) {
    if (const auto layer = main_layer(spelled)) return layer->rgb;
    throw Error(fmt::format("no R, G and B among the channels {}",
                            in_quotes(fmt::to_string(fmt::join(spelled, ", ")))));
}

std::optional<int> alpha_beside(int colour, const std::vector<std::string>& names) {
    const std::string layer = lower_case(names[colour].substr(0, names[colour].rfind('.') + 1));
    const auto alpha = std::ranges::find(names, layer + "a", lower_case);
    if (alpha == names.end() || alpha - names.begin() == colour) return std::nullopt;
    return static_cast<int>(alpha - names.begin());
}

}  // namespace rainshot
