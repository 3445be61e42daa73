#pragma once

#include "light/render/frame_inputs.h"
#include "light/render/pass_planes.h"

namespace rainshot {

/// Follows the light through the pane and its water. It may keep results from frame to frame, but
/// each frame is what a new tracer would make.
class Tracer {
public:
    virtual ~Tracer() = default;

    /// Does ahead what does not depend on the water, which `inputs` need not have.
    virtual void prepare(const FrameInputs& /*inputs*/) {}
    /// Fills the colour, and the passes `water`, `dry`, `mask` and `id`. Where a tile's hash in
    /// `frame` shows that it is up to date, the tile may be left alone.
    virtual void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) = 0;
};

}  // namespace rainshot
