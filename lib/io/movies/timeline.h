#pragma once

#include <cstdint>
#include <vector>

#include "base/core/frame_rate.h"
#include "io/movies/movie_file.h"

namespace rainshot {

/// When each picture of a movie is shown. Headers miscount frames, so this reads every packet.
class Timeline {
public:
    /// A picture that decoding can start from. It is shown at `pts` and decoded at `dts`.
    struct Keyframe {
        int64_t pts;
        int64_t dts;
    };

    /// Reads `file` to its end. Throws Error if it is damaged, cut short or empty.
    explicit Timeline(MovieFile& file);

    /// The frame rate, or the median rate of a movie whose rate varies.
    FrameRate rate() const { return rate_; }
    /// How many frames at `rate` it fills.
    int64_t length_at(FrameRate rate) const;
    /// The picture on screen, `offset` frames at `rate` after the first.
    int index_at(int offset, FrameRate rate) const;

    int64_t timestamp(int index) const { return pts_[index]; }
    /// The last keyframe that is shown no later than picture `index`.
    Keyframe keyframe_for(int index) const;

private:
    /// A picture this many seconds late is on time, since timestamps are rounded and phones jitter.
    double jitter_tolerance() const { return 1 / rate_.per_second() / 7; }

    std::vector<int64_t> pts_;
    std::vector<Keyframe> keyframes_;
    double tick_;
    FrameRate rate_;
    double seconds_ = 0;
};

}  // namespace rainshot
