#pragma once

#include "footage/movie_tags.h"

namespace rainshot {

/// Turns decoded frames of one colour space into linear Rec.709 over black.
class FrameConverter {
public:
    explicit FrameConverter(ColourSpace space);

    Picture operator()(const AVFrame& frame, const Coding& coding) const;

private:
    ColourSpace space_;
    /// Light by 16-bit value: one table for all channels if they are alike, as that stays in cache.
    std::vector<std::vector<float>> tables_;
};

}  // namespace rainshot
