#pragma once

#include "render/renderer.h"

// The frame where there is no water: the world through the pane, and the room reflected in it.
namespace rainshot {

Image clear_backdrop(const Moment& moment);
/// As if the fog scattered all of the light.
Image fogged_backdrop(const Moment& moment);
/// The share that it does scatter in each pixel, lanes aside.
Plane fog_cover(const Moment& moment);

/// Where the middle of a pixel looks at the pane.
Vec2 pane_point(const Camera& camera, int x, int y);

}  // namespace rainshot
