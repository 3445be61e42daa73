#pragma once

#include "render/renderer.h"
#include "world/view.h"

// The frame where there is no water: the world through the pane, and the room reflected in it.
namespace rainshot {

/// How the blurred room differs from its mean, where it is a panorama. Otherwise empty.
Image room_detail(const Moment& moment);

Image clear_backdrop(const Moment& moment, LensView& view, const Image& room_detail);
/// As if the fog scattered all of the light.
Image fogged_backdrop(const Moment& moment, const Image& room_detail);

}  // namespace rainshot
