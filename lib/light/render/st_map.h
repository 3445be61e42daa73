#pragma once

#include "light/environment/view.h"
#include "light/render/frame_inputs.h"
#include "light/render/pass_planes.h"

namespace rainshot {

/// Makes the `stmap` pass. A wet pixel gathers light from many places, and the map can name only
/// one. So it names the one, among its rays' places or near them, where the blurred plate looks
/// most as the pixel does.
class StMap {
public:
    /// `frame` has just been traced, with a `mask` among its `passes` that may share the map's B.
    /// A tile that still has its hash in `earlier_hashes` is kept.
    void trace(const FrameInputs& inputs, const Frame& frame, const PassPlanes& passes,
               std::span<const uint64_t> earlier_hashes);

private:
    LensView view_;
    Cache<BlurredView> blurred_;
};

}  // namespace rainshot
