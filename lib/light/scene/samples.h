#pragma once

#include <array>

#include "light/scene/lens.h"
#include "light/scene/stage.h"

namespace rainshot::scene {

/// Rays from the camera that are traced together. Neighbours in the list should be close.
struct Samples {
    static constexpr int capacity = tile_size * tile_size;
    using Column = std::array<float, capacity>;

    int count = 0;
    /// In pixels from the picture's top left.
    alignas(64) Column x{};
    alignas(64) Column y{};
    /// On the lens, to the right and up.
    alignas(64) Column lens_x{};
    alignas(64) Column lens_y{};
    /// The result, in linear light.
    alignas(64) std::array<Column, 3> light{};
};

/// Patterns are averaged over `footprint` pixels about each ray.
void trace(const Stage& stage, const Lens& lens, float footprint, Samples& samples);

}  // namespace rainshot::scene
