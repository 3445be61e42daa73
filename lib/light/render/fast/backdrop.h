#pragma once

#include "light/environment/view.h"
#include "light/render/renderer.h"

// The frame where there is no water: the world through the pane, and the room reflected in it.
namespace rainshot {

/// How the blurred room differs from its mean, where it is a panorama. Otherwise empty.
Image room_detail(const FrameInputs& inputs);

Image clear_backdrop(const FrameInputs& inputs, LensView& view, const Image& room_detail);
/// As if the fog scattered all of the light.
Image fogged_backdrop(const FrameInputs& inputs, const Image& room_detail);

}  // namespace rainshot
