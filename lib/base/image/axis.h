#pragma once

#include <cstdint>
#include <vector>

#include "base/image/image.h"

namespace rainshot {

/// For each output pixel along one axis, some source pixels and their weights. Tap i of output x
/// is at [i * step + x].
struct Axis {
    int size;
    int taps;
    int step = tiles_over(size) * tile_size;
    std::vector<int32_t> sources = std::vector<int32_t>(static_cast<size_t>(taps) * step);
    std::vector<float> weights = std::vector<float>(sources.size());
};

/// Output pixels are `ratio` source pixels apart, and the two share their middle. Each is the mean
/// over its own width, or over one source pixel's, which interpolates linearly.
Axis area_axis(int from, int to, double ratio);
/// The same for a quadratic B-spline.
Axis spline_axis(int from, int to, double factor);

}  // namespace rainshot
