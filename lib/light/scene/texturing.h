#pragma once

#include "light/scene/evaluated_scene.h"

// Patterns, textures and bump maps are filtered over the footprint of the ray cone, so that none
// aliases.
namespace rainshot::scene {

/// Describes where a ray hits a surface. Every direction but `local_normal` has unit length.
struct SurfaceInteraction {
    Vec3f point, normal, local_point, local_normal, direction;
    float cone_width;  ///< This is the ray cone's width at the hit. At 0 nothing is filtered.
};

struct ShadingInputs {
    Rgb color;
    Vec3f normal;
};

ShadingInputs apply_textures(const Solid& solid, const Material& material,
                             const SurfaceInteraction& hit);

/// Looks up the environment map, filtered over a ray cone that is `spread` radians wide.
Rgb sky_image_towards(const Sky& sky, const Vec3f& direction, float spread);

}  // namespace rainshot::scene
