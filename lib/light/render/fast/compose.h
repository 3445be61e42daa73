#pragma once

#include <span>

#include "light/render/fast/fog_layer.h"
#include "light/render/fast/water_layer.h"
#include "light/render/pass_planes.h"

namespace rainshot {

/// What the fast tracer makes a frame of.
struct Layers {
    const WaterLayer& water;
    const Image* clear = nullptr;
    const Image* fogged = nullptr;
    const FogLayer* fog = nullptr;  ///< It gives the weight of `fogged` in each pixel.
    /// Whether the water holds shadows that must not take a pixel below black. Where the gamut is
    /// wide, a negative channel may be a colour.
    bool limits_shadows = false;
    const Image* room_detail = nullptr;
    const Plane* inner_reflectance =
        nullptr;  ///< The pane's inner face mirrors the room in front of the water.
};

/// Few enough tiles at a time that the processor can follow each one's rows.
inline constexpr size_t most_composed = 16;

/// Lays the water over the backdrop in some `columns` of one row of tiles.
void compose(const Layers& layers, int row, std::span<const int> columns, Image& colour,
             const PassPlanes& passes);

}  // namespace rainshot
