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
    /// Film positions are in pixels from the picture's top left.
    alignas(64) PerSample x{};
    alignas(64) PerSample y{};
    /// Lens positions are measured right and up from its centre.
    alignas(64) PerSample lens_x{};
    alignas(64) PerSample lens_y{};
    /// `trace` writes each ray's linear radiance here.
    alignas(64) std::array<PerSample, 3> light{};
};

/// Whitted ray tracing: shadow rays, mirror reflection and refraction. Each ray stands for a ray
/// cone that is `footprint` pixels wide, over which textures are filtered.
void trace(const EvaluatedScene& scene, const ThinLens& lens, float footprint,
           CameraSamples& samples);

}  // namespace rainshot::scene
