#pragma once

#include "light/scene/stage.h"

// Patterns, pictures and bumps. Each is averaged over the ray's width, so none aliases.
namespace rainshot::scene {

/// Where a ray lands. Directions have unit length, but for `local_normal`.
struct Spot {
    Vec3f point, normal, local_point, local_normal, direction;
    float width;  ///< Of the ray; at 0 nothing is averaged.
};

struct Finish {
    Rgb color;
    Vec3f normal;
};

Finish finish_at(const Solid& solid, const Material& material, const Spot& spot);

/// The light of the sky's image, over a cone `spread` radians wide.
Rgb sky_image_towards(const Sky& sky, const Vec3f& direction, float spread);

}  // namespace rainshot::scene
