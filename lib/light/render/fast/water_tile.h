#pragma once

#include <array>

#include "light/render/fast/exit_rays.h"
#include "light/render/fast/pattern.h"
#include "water/surface/groups.h"

namespace rainshot {

/// For pixels of rising detail, from the middle of a large drop to a rim that reflects: a quarter,
/// half, all and twice the samples asked for.
using Patterns = std::array<Pattern, 4>;
Patterns patterns_for(int samples);

/// What every tile of a layer shares.
struct TileContext {
    const Camera& camera;
    const Raster& raster;
    const Patterns& patterns;
    float cone;  ///< Of a round aperture with the same area.
    double dispersion;
    bool with_ids;
};

/// Replaces `exits` with those of the tile whose corner is at pixel (left, top).
///
/// One ray from the centre of the lens stands for each sample's whole cone, and is given a blur to
/// match. It meets only its own group's water, so a tile depends on nothing outside.
void trace_water_tile(const TileContext& context, std::span<const Group> groups, int left, int top,
                      ExitRays& exits);

}  // namespace rainshot
