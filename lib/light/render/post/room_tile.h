#pragma once

#include <span>
#include <vector>

#include "light/environment/room_plate.h"
#include "light/render/post/grain.h"

namespace rainshot {

/// All that goes into the tiles of a room that have glass.
struct RoomLayers {
    const RoomPlate& plate;
    const Image& view;  ///< After the effects.
    std::span<const Plane> water, dry;
    /// The weights that soften the water as the plate's lens would, across and then down.
    std::vector<float> softening;
    const Grain& grain;
    Grain::Offsets offsets;
    float grain_kept;  ///< How much of the plate's own grain the dry view still has.
};

/// Of a Gaussian, which may be a few pixels wide at most.
std::vector<float> softening_weights(double sigma);

/// Sets the tile of `result` whose corner is at (left, top).
void lay_tile_into_room(const RoomLayers& layers, int left, int top, Image& result);

}  // namespace rainshot
