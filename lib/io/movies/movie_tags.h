#pragma once

#include "io/color/colour_space.h"
#include "io/input/presentation.h"
#include "io/movies/libav.h"

// What a movie declares about its pictures. Each throws an Error that names what it cannot honour.
namespace rainshot {

/// How the components of a frame give R', G' and B'.
struct PixelCoding {
    AVColorSpace matrix = AVCOL_SPC_RGB;
    bool full_range = false;
    bool premultiplied = false;
};

/// Refuses the kinds of Dolby Vision whose pictures mean nothing without Dolby's own processing.
void check_dolby_vision(const AVStream& video);
Presentation presentation_of(const AVStream& video);

struct ColourTags {
    std::vector<uint8_t> icc;
    int primaries;
    int transfer;

    bool operator==(const ColourTags&) const = default;
};

ColourTags colour_tags_of(const AVStream& video, const AVFrame& frame);
ColourSpace colour_space_of(const ColourTags& tags);
PixelCoding coding_of(const AVStream& video, const AVFrame& frame);

}  // namespace rainshot
