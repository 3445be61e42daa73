#pragma once

#include "base/core/frame_rate.h"

namespace rainshot {

/// Relates frame numbers to the simulation's time, which is 0 when the pre-roll ends.
struct RainClock {
    FrameRate rate;
    int start_frame = 1;

    double time_of(double frame) const { return rate.time_of(frame - (start_frame - 1)); }
    double frame_at(double time) const { return rate.frame_at(time) + (start_frame - 1); }

    bool operator==(const RainClock&) const = default;
};

}  // namespace rainshot
