#pragma once

#include "light/environment/environment.h"

namespace rainshot {

/// The outdoor half of the environment as a mip chain of disc blurs. A ray that leaves the water
/// looks up the level that matches its ray cone.
///
/// A direction lies at (x, y) / (1 + z) on each level. That stereographic map needs no
/// trigonometry and keeps discs round. Each level's disc is sqrt(2) times as wide as the last's.
struct PrefilteredEnvironment {
    /// Red, green, blue and 1, so that a weighted sum carries its total weight.
    using Texel = Eigen::Array4f;

    /// Levels span -extent..extent, a little past the horizon at 1.
    static constexpr float extent = 1.125F;

    struct Inputs {
        Environment environment;
        int first_side;
        double streak = 0;  ///< The angle by which it turns while the shutter is open.

        PrefilteredEnvironment make() const { return PrefilteredEnvironment(*this); }
        bool operator==(const Inputs&) const = default;
    };

    /// `finest_blur` is the smallest angular radius that will be asked for. Sizes are on a fixed
    /// ladder, and a level is the same whatever finer ones there are, so a new size cannot pop.
    static int first_side_for(const Environment& environment, double finest_blur);

    explicit PrefilteredEnvironment(const Inputs& inputs);

    float first_radius = 0;  ///< Of level 0's disc, on the map.
    int first_side = 0;      ///< Of levels 0 and 1, in texels. It halves with each further pair.
    int level_count = 0;
    /// The two levels of side s start at s^2 and 2 s^2, so that lookups need no table.
    const Texel* texels() const { return reinterpret_cast<const Texel*>(storage_.row(0)); }

private:
    Plane storage_;  ///< A plane's memory is kept from frame to frame, and need not be cleared.
};

}  // namespace rainshot
