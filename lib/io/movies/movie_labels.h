#pragma once

#include <map>
#include <string>

#include "base/core/frame_rate.h"
#include "base/image/frame.h"

namespace rainshot {

/// What a movie says about itself, which it takes from its first frame.
struct MovieLabels {
    double pixel_aspect = 1;
    std::map<std::string, std::string> text;  ///< Under libavformat's names, such as `timecode`.
};

MovieLabels labels_of(const Frame& frame, FrameRate rate);

}  // namespace rainshot
