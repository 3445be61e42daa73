#pragma once

#include "base/core/cache.h"
#include "light/environment/view.h"
#include "light/render/fast/compose.h"
#include "light/render/fast/fog_layer.h"
#include "light/render/fast/water_layer.h"
#include "light/render/renderer.h"

namespace rainshot {

/// Lays the water over a blurred backdrop that is made once for each world and lens.
class FastRenderer final : public Renderer {
public:
    FastRenderer(int samples, std::vector<Pass> passes)
        : Renderer(std::move(passes)), water_(samples) {}

    void prepare(const FrameInputs& inputs) override;

private:
    /// Brings all but the water up to date, and returns their stamp.
    uint64_t update_backdrop(const FrameInputs& inputs, Layers& layers);
    void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) override;

    WaterLayer water_;
    FogLayer fog_;
    LensView view_;
    Cache<Image> clear_;
    Cache<Image> fogged_;
    Cache<Image> room_detail_;
};

}  // namespace rainshot
