#pragma once

#include "light/render/renderer.h"

namespace rainshot {

/// Fills those of `normal`, `height`, `motion` and `stmap` that are wanted. Such values cannot be
/// averaged, so each is that of the ray from the centre of the lens through that of the pixel.
void trace_geometry(const FrameInputs& inputs, const PassPlanes& passes);

}  // namespace rainshot
