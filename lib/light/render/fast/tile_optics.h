#pragma once

#include "light/render/fast/water_tile.h"

namespace rainshot {

/// What is near enough the same for all the rays of one tile.
struct TileOptics {
    /// `middle` is the tile's, in the raster's pixels.
    TileOptics(const ExitRayInputs& inputs, const Vec2& middle, float ior);

    /// Sets what depends on the group that is traced next.
    void begin(Group group);

    Vec3f in_air;
    Vec2f right, down;      ///< The step on the pane from one pixel to the next.
    float pixel_size;       ///< The longer of those.
    float pixel_area;       ///< Square to a ray in the water.
    bool slanted = false;   ///< Rays that pass beside the group may meet it from the air.
    float cone;             ///< The angular radius that one ray stands for, scaled for the water.
    float lens_margin = 0;  ///< How many pixels from its chief ray a lens sample can land.
    float lens_area = 0;    ///< The pane that one such sample stands for.
    float focus_depth = 0;  ///< From where the lens's rays meet to the glass, as a depth of water.
};

/// Points spread evenly over the opening, in metres. Neighbouring pixels take different sets, so
/// that what sampling misses is noise and not copies of an edge.
struct LensPoints {
    static constexpr int sets = 8;

    LensPoints(const LensSampling& lens, const Vec2& slope);

    std::array<std::vector<float>, sets> x, y;  ///< Each is as long as the pattern's arrays.
};

}  // namespace rainshot
