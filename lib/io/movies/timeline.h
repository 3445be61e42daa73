#pragma once

#include <cstdint>
#include <vector>

#include "base/core/frame_rate.h"
#include "io/movies/movie_file.h"

namespace rainshot {

/// When each picture of a movie is shown. Headers miscount frames, so this reads every packet.
class Timeline {
public:
    /// A picture that decoding can start from. Both are timestamps.
    struct Key {
        int64_t shown;
        int64_t decoded;
    };

    /// Reads `file` to its end. Throws Error if it is damaged, cut short or empty.
    explicit Timeline(MovieFile& file);

    /// The usual rate, where it varies.
    FrameRate rate() const { return rate_; }
    /// How many frames at `rate` it fills.
    int64_t length_at(FrameRate rate) const;
    /// The picture on screen, `offset` frames at `rate` after the first.
    int index_at(int offset, FrameRate rate) const;

    int64_t timestamp(int index) const { return shown_[index]; }
    /// The last key that is shown no later than picture `index`.
    Key key_for(int index) const;

private:
    /// Timestamps are rounded, and a phone's waver: a picture this late still counts as on time.
    double allowance() const { return 1 / rate_.per_second() / 7; }

    std::vector<int64_t> shown_;
    std::vector<Key> keys_;
    double tick_;
    FrameRate rate_;
    double seconds_ = 0;
};

}  // namespace rainshot
