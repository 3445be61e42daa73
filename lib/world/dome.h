#pragma once

#include <array>
#include <vector>

#include "world/world.h"

namespace rainshot {

/// The outdoor half of the world, blurred by discs of many sizes, for rays that leave the water.
///
/// A direction lies at (x, y) / (1 + z) on each level. That stereographic map needs no
/// trigonometry and keeps discs round. Each level's disc is sqrt(2) times as wide as the last's.
struct Dome {
    /// Red, green, blue and 1, so that a weighted sum carries its total weight.
    using Texel = Eigen::Array4f;

    /// Levels span -extent..extent, a little past the horizon at 1.
    static constexpr float extent = 1.125F;
    static constexpr int most_levels = 24;

    /// `finest_blur` is the smallest angular radius that will be asked for.
    Dome(const World& world, double finest_blur);

    float first_radius = 0;  ///< Of level 0's disc, on the map.
    int level_count = 0;
    std::array<int32_t, most_levels> starts{};
    std::array<int32_t, most_levels> sizes{};
    std::vector<Texel> texels;
};

}  // namespace rainshot
