#pragma once

#include "base/core/cache.h"
#include "base/image/frame.h"
#include "light/render/post/grain.h"
#include "light/render/post/lens_filter.h"
#include "light/render/post/tile_digests.h"

namespace rainshot {

/// Applies the effects to one frame after another, and keeps what they have in common.
class EffectChain {
public:
    /// Makes the picture of `result` from that of `traced`. `result` is new, or holds
    /// an earlier frame whose tiles may be kept.
    void apply(const Effects& effects, const FrameInputs& inputs, const Frame& traced,
               Frame& result);

private:
    void apply_flaws(const Flaws& flaws, const FrameInputs& inputs, const Frame& picture,
                     Frame& result);

    Cache<LensFilter::Inputs> filter_;
    Cache<Veil::Inputs> veil_;
    Cache<Grain::Inputs> grain_;
    TileDigests digests_;
    /// Grain changes every tile, so the picture under it is kept here.
    Frame before_grain_;
};

}  // namespace rainshot
