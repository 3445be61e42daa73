#pragma once

#include <map>
#include <string>

#include "io/movies/codecs.h"

namespace rainshot {

/// What a movie says about itself, which it takes from its first frame.
struct MovieLabels {
    std::array<int, 2> size{};  ///< As stored, in pixels of `pixel_aspect`.
    double pixel_aspect = 1;
    std::map<std::string, std::string> text;  ///< Under libavformat's names, such as `timecode`.
};

/// A frame of an anamorphic plate's size is stored as the plate was, if the codec allows.
MovieLabels labels_of(const Frame& frame, const Delivery& delivery, const CodecInfo& codec);

}  // namespace rainshot
