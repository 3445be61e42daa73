#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rainshot {

enum class Pass : uint8_t {
    water,
    dry,
    bloom,
    sharp,
    mask,
    id,
    normal,
    height,
    motion,
    stmap,
    wipers,
    blurred
};

/// A mask under this is 0 in 8 bits.
inline constexpr float least_mask = 0.5F / 255;

struct PassInfo {
    enum class Holds : uint8_t {
        light,     ///< Linear, like the picture itself.
        fraction,  ///< 0..1.
        identity,  ///< Whole numbers below 2^24.
        vector,    ///< -1..1.
        measure,   ///< Any value, in full precision.
    };

    std::string_view name;
    std::string_view channels;  ///< One letter each.
    Holds holds;
    std::string_view help;

    bool full_float() const { return holds == Holds::identity || holds == Holds::measure; }
};

/// The one table of passes, in the order of `Pass`.
inline constexpr auto pass_table = std::to_array<PassInfo>({
    {"water", "RGBA", PassInfo::Holds::light, "The water alone, premultiplied."},
    {"dry", "RGB", PassInfo::Holds::light, "The blurred view through the pane, without the water."},
    {"bloom", "RGB", PassInfo::Holds::light,
     "What falling rain, wipers, bloom and the camera's flaws add."},
    {"sharp", "RGB", PassInfo::Holds::light, "The background in focus, with no pane."},
    {"mask", "Y", PassInfo::Holds::fraction, "The share of the pixel that water covers."},
    {"id", "Y", PassInfo::Holds::identity, "The id of the drop that covers most of it, or 0."},
    {"normal", "XYZ", PassInfo::Holds::vector,
     "Of the surface, in the pane's axes: right, up and outdoors."},
    {"height", "Y", PassInfo::Holds::measure, "Of the water above the glass, in millimetres."},
    {"motion", "XYZ", PassInfo::Holds::measure,
     "Of the water, or else the background, in pixels a frame, right and up. Z is 0."},
    {"stmap", "RGB", PassInfo::Holds::measure,
     "R and G are the place in `sharp` that the pixel shows, and B the factor for its light."},
    {"wipers", "Y", PassInfo::Holds::fraction,
     "The share of the pixel that blades and arms cover."},
    {"blurred", "RGB", PassInfo::Holds::light,
     "The picture without the water. It equals the picture wherever `mask` is 0."},
});

constexpr const PassInfo& info_of(Pass pass) {
    return pass_table[static_cast<size_t>(pass)];
}

inline constexpr auto pass_names = [] {
    std::array<std::string_view, pass_table.size()> names;
    for (size_t i = 0; i < names.size(); ++i) names[i] = pass_table[i].name;
    return names;
}();

}  // namespace rainshot
