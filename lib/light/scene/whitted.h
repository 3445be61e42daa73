#pragma once

#include <array>

#include "light/scene/evaluated_scene.h"
#include "light/scene/thin_lens.h"

namespace rainshot::scene {

/// Rays from the camera that are traced together. Neighbours in the list should be close.
struct CameraSamples {
    static constexpr int capacity = tile_size * tile_size;
    using PerSample = std::array<float, capacity>;

    int count = 0;
    /// In pixels from the picture's top left.
    alignas(64) PerSample x{};
    alignas(64) PerSample y{};
    /// On the lens, to the right and up.
    alignas(64) PerSample lens_x{};
    alignas(64) PerSample lens_y{};
    /// The result, in linear light.
    alignas(64) std::array<PerSample, 3> light{};
};

/// Patterns are averaged over `footprint` pixels about each ray.
void trace(const EvaluatedScene& scene, const ThinLens& lens, float footprint,
           CameraSamples& samples);

}  // namespace rainshot::scene
