#pragma once

#include <vector>

namespace rainshot {

/// Where and when a pixel is sampled. It is the same in every frame, so nothing shimmers.
struct Pattern {
    int count = 0;
    float share = 0;  ///< Of the pixel, for each sample.
    /// Each in 0..1, and padded to whole vectors.
    std::vector<float> x, y, phase;

    explicit Pattern(int samples);
};

}  // namespace rainshot
