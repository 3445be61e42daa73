#pragma once

#include "base/core/cache.h"
#include "base/image/frame.h"
#include "light/render/post/grain.h"
#include "light/render/post/lens_filter.h"
#include "light/render/post/streaks.h"
#include "light/render/post/tile_digests.h"
#include "light/render/post/wiper_layer.h"

namespace rainshot {

/// Applies the overlays and the effects to one frame after another, and keeps what they have in
/// common.
class EffectChain {
public:
    /// Makes the picture of `result` from that of `traced`. `result` is new, or holds
    /// an earlier frame whose tiles may be kept. With streaks, `traced` has the pass `mask`.
    /// `wipers` is empty, or gets that pass.
    void apply(const Effects& effects, const FrameInputs& inputs, const Frame& traced,
               Frame& result, std::span<Plane> wipers);

private:
    void apply_flaws(const Flaws& flaws, const FrameInputs& inputs, const Frame& picture,
                     Frame& result);

    Streaks streaks_;
    WiperLayer wipers_;
    Cache<LensFilter::Inputs> filter_;
    Cache<Veil::Inputs> veil_;
    Cache<Grain::Inputs> grain_;
    TileDigests digests_;
    /// Grain changes every tile, so the picture under it is kept here.
    Frame before_grain_;
};

}  // namespace rainshot
