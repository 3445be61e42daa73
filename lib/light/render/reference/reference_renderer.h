#pragma once

#include "light/render/renderer.h"

namespace rainshot {

/// Averages many rays over each pixel, the lens and the shutter. The judge of the fast renderer.
class ReferenceRenderer final : public Renderer {
public:
    ReferenceRenderer(std::optional<int> samples, std::vector<Pass> passes)
        : Renderer(std::move(passes)), samples_(samples) {}

private:
    void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) override;

    std::optional<int> samples_;
};

}  // namespace rainshot
