#pragma once

#include <array>

#include "render/pattern.h"
#include "render/tiles.h"
#include "surface/groups.h"
#include "world/dome.h"

namespace rainshot {

/// The water in one tile, in focus.
struct WaterTile {
    /// The light through the water, already scaled by the coverage in the fourth plane.
    std::array<std::array<float, tile_pixels>, 4> planes;
    std::array<float, tile_pixels> id;
};

/// For pixels of rising detail, from the middle of a large drop to a rim that reflects: a quarter,
/// half, all and twice the samples asked for.
using Patterns = std::array<Pattern, 4>;
Patterns patterns_for(int samples);

/// What every tile of a layer shares.
struct TileContext {
    const Camera& camera;
    const Raster& raster;
    const Dome& dome;
    const Patterns& patterns;
    float cone;  ///< Of a round aperture with the same area.
    Rgb room;
    Rgb tint;
    double dispersion;
    bool with_ids;
};

/// Adds the water of `groups` to the tile whose corner is at pixel (left, top).
///
/// One ray from the centre of the lens stands for each sample's whole cone, and looks up a blur of
/// the world to match. It meets only its own group's water, so a tile depends on nothing outside.
void trace_water_tile(const TileContext& context, std::span<const Group> groups, int left, int top,
                      WaterTile& tile);

}  // namespace rainshot
