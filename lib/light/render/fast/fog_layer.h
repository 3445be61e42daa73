#pragma once

#include "base/core/cache.h"
#include "light/optics/lens_blur.h"
#include "light/render/renderer.h"

namespace rainshot {

/// The share of the light that fog scatters in each pixel, as the lens sees it.
class FogLayer {
public:
    /// What Fog gives for each pixel that does not change with time.
    struct Pattern {
        Plane unevenness, raggedness;
        Plane wiped;  ///< Empty without a wipe.
    };

    /// Only while there is fog.
    void update(const FrameInputs& inputs);

    const Plane& scattered() const { return in_focus_ ? sharp_ : blurred_; }
    uint64_t stamp(int tile) const { return in_focus_ ? stamps_[tile] : blurred_stamp_; }

private:
    Cache<Pattern> pattern_;
    Plane sharp_;
    std::vector<uint64_t> stamps_;
    LensBlur blur_;
    Plane blurred_;
    uint64_t blurred_stamp_ = 0;
    bool in_focus_ = true;
};

}  // namespace rainshot
