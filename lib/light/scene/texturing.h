#pragma once

#include "light/scene/evaluated_scene.h"

// Patterns, pictures and bumps. Each is averaged over the ray's width, so none aliases.
namespace rainshot::scene {

/// Where a ray lands. Directions have unit length, but for `local_normal`.
struct SurfaceInteraction {
    Vec3f point, normal, local_point, local_normal, direction;
    float width;  ///< Of the ray; at 0 nothing is averaged.
};

struct ShadingInputs {
    Rgb color;
    Vec3f normal;
};

ShadingInputs apply_textures(const Solid& solid, const Material& material,
                             const SurfaceInteraction& hit);

/// The light of the sky's image, over a cone `spread` radians wide.
Rgb sky_image_towards(const Sky& sky, const Vec3f& direction, float spread);

}  // namespace rainshot::scene
