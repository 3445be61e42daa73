#pragma once

#include <cstdint>
#include <vector>

#include "io/input/reel.h"

namespace rainshot {

/// When each picture of a movie is on screen.
class Timeline {
public:
    /// `times` are in ticks of `tick` seconds, in order, and there is at least one. The last
    /// picture is held for `last_duration`, if that is more than a frame. The likeliest of the
    /// `declared` rates comes first.
    Timeline(const std::vector<int64_t>& times, int64_t last_duration, double tick,
             const std::vector<FrameRate>& declared);

    /// The frame rate, or the median rate of a movie whose rate varies.
    FrameRate rate() const { return rate_; }
    /// The frames that it fills at `rate`, or else at its own. Throws Error if they are too many.
    Clip clip(std::array<int, 2> size, int first_frame, std::optional<FrameRate> rate) const;
    /// The picture on screen, `offset` frames at `rate` after the first.
    int index_at(int offset, FrameRate rate) const;
    /// How many frames at its own rate come before picture `index`.
    int offset_of(int index) const;

private:
    /// A picture this many seconds late is on time, since timestamps are rounded and phones jitter.
    double jitter_tolerance() const { return 1 / rate_.per_second() / 7; }

    std::vector<double> seconds_;  ///< From the first picture.
    FrameRate rate_;
    double end_ = 0;
};

}  // namespace rainshot
