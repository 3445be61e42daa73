#pragma once

#include "io/movies/movie_tags.h"

namespace rainshot {

/// Turns decoded frames of one colour space into linear Rec.709 over black.
class FrameConverter {
public:
    /// Display values are rounded to codes from 0 to this, to look their light up.
    static constexpr int white = 65535;

    explicit FrameConverter(ColourSpace space);

    Picture operator()(const AVFrame& frame, const Coding& coding) const;

private:
    ColourSpace space_;
    LightTables tables_;
};

}  // namespace rainshot
