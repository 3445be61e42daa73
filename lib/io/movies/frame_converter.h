#pragma once

#include "io/color/linearise.h"
#include "io/movies/movie_tags.h"

namespace rainshot {

/// Turns decoded frames of one colour space into linear Rec.709 over black. zimg gives R'G'B', and
/// the curves are ours, since they may come from an ICC profile.
class FrameConverter {
public:
    /// Display values are rounded to codes from 0 to this, to look their light up.
    static constexpr int white = 65535;

    explicit FrameConverter(ColourSpace space);

    Picture operator()(const AVFrame& frame, const PixelCoding& coding) const;

private:
    Picture picture_of_codes(const AVFrame& frame, const PixelCoding& coding) const;

    ColourSpace space_;
    TransferLut lut_;
};

}  // namespace rainshot
