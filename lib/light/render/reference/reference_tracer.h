#pragma once

#include "light/render/tracer.h"

namespace rainshot {

/// A path tracer, which averages many rays over each pixel, the lens and the shutter. It is the
/// judge of the fast tracer.
class ReferenceTracer final : public Tracer {
public:
    explicit ReferenceTracer(std::optional<int> samples) : samples_(samples) {}

    void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) override;

private:
    std::optional<int> samples_;
};

}  // namespace rainshot
