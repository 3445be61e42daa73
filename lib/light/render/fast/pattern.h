#pragma once

#include <vector>

namespace rainshot {

/// Where and when a pixel is sampled. It is the same in every frame, so nothing shimmers.
struct SamplePattern {
    int count = 0;
    float weight = 0;  ///< Of the pixel, for each sample.
    /// Each in 0..1, and padded to whole vectors.
    std::vector<float> x, y, phase;

    explicit SamplePattern(int samples);
};

}  // namespace rainshot
