#pragma once

#include <array>
#include <memory>

#include "render/pattern.h"
#include "surface/groups.h"
#include "world/dome.h"

namespace rainshot {

inline constexpr int tile_pixels = tile_size * tile_size;

/// The water in one tile, in focus.
struct WaterTile {
    /// The light through the water, already scaled by the coverage in the fourth plane.
    std::array<std::array<float, tile_pixels>, 4> planes;
    std::array<float, tile_pixels> id;

    const float* coverage() const { return planes[3].data(); }
};

/// Sampling, by what a pixel shows.
struct Patterns {
    Pattern smooth;  ///< The middle of a large drop.
    Pattern normal;
    Pattern moving;

    explicit Patterns(int samples);
};

/// What every tile of a layer shares.
struct TileContext {
    const Camera& camera;
    const Raster& raster;
    const Dome& dome;
    const Patterns& patterns;
    Rgb room;
    bool with_ids;
};

/// Traces the tile whose corner is at pixel (left, top).
///
/// One ray from the centre of the lens stands for each sample's whole cone, and looks up a blur of
/// the world to match. It meets only its own group's water, so a tile depends on nothing outside.
void trace_water_tile(const TileContext& context, const Groups& groups, int left, int top,
                      WaterTile& tile);

}  // namespace rainshot
