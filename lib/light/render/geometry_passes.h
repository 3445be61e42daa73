#pragma once

#include "light/render/frame_inputs.h"
#include "light/render/pass_planes.h"

namespace rainshot {

/// Fills those of `normal`, `height` and `motion` that are wanted. Such values cannot be averaged,
/// so each is that of the chief ray through the centre of the pixel.
void trace_geometry(const FrameInputs& inputs, const PassPlanes& passes);

}  // namespace rainshot
