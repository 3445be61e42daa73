#pragma once

#include <optional>

#include "io/movies/timeline.h"

namespace rainshot {

/// Decodes a movie's pictures in any order. Every fault is an Error.
class MovieDecoder {
public:
    /// Both must outlive it.
    MovieDecoder(MovieFile& file, const Timeline& timeline);

    /// Valid until the next call.
    const AVFrame& frame(int index);

private:
    void start_from(Timeline::Keyframe keyframe);
    void send(const AVPacket* packet);
    void decode_next();

    MovieFile& file_;
    const Timeline& timeline_;
    CodecHandle codec_;
    FrameHandle frame_;
    std::optional<int> current_;  ///< The index of `frame_`. None after a failure.
    int64_t started_at_ = 0;
};

}  // namespace rainshot
