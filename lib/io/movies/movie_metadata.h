#pragma once

#include <optional>

#include "base/core/frame_rate.h"
#include "base/image/metadata.h"
#include "io/movies/libav.h"

extern "C" {
#include <libavutil/timecode.h>
}

namespace rainshot {

/// A movie's timecode, reel and other text tags.
class MovieMetadata {
public:
    MovieMetadata(const AVFormatContext& container, const AVStream& video, FrameRate rate);

    /// For the frame that is `offset` after the first.
    Metadata at(int offset) const;

private:
    Metadata shared_;
    std::optional<AVTimecode> start_;
};

}  // namespace rainshot
