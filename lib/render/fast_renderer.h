#pragma once

#include "core/memo.h"
#include "render/compose.h"
#include "render/fog_layer.h"
#include "render/renderer.h"
#include "render/water_layer.h"
#include "world/view.h"

namespace rainshot {

/// Lays the water over a blurred backdrop that is made once for each world and lens.
class FastRenderer final : public Renderer {
public:
    FastRenderer(int samples, std::vector<Pass> passes)
        : Renderer(std::move(passes)), water_(samples) {}

    void prepare(const Moment& moment) override;

private:
    /// Brings all but the water up to date, and returns their stamp.
    uint64_t update_backdrop(const Moment& moment, Layers& layers);
    void trace(const Moment& moment, const PassPlanes& passes, Frame& frame) override;

    WaterLayer water_;
    FogLayer fog_;
    LensView view_;
    Memo<Image> clear_;
    Memo<Image> fogged_;
    Memo<Image> room_detail_;
};

}  // namespace rainshot
