#pragma once

#include "light/render/fast/backdrop.h"
#include "light/render/fast/compose.h"
#include "light/render/fast/fog_layer.h"
#include "light/render/fast/water_layer.h"
#include "light/render/tracer.h"

namespace rainshot {

/// Lays the water over a blurred backdrop that is made once for each environment and lens.
class FastTracer final : public Tracer {
public:
    explicit FastTracer(int samples) : water_(samples) {}

    void prepare(const FrameInputs& inputs) override;
    void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) override;

private:
    /// Brings all but the water up to date, and returns a hash that changes when they do.
    uint64_t update_backdrop(const FrameInputs& inputs, Layers& layers);

    WaterLayer water_;
    FogLayer fog_;
    LensView view_;
    Cache<ClearBackdrop> clear_;
    Cache<FoggedBackdrop> fogged_;
    Cache<RoomDetail> room_detail_;
    Cache<InnerReflectance> inner_reflectance_;
};

}  // namespace rainshot
