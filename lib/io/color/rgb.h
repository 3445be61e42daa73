#pragma once

#include <cstdint>
#include <vector>

#include "io/color/display_transform.h"

namespace rainshot {

/// Interleaved display values, top row first. Rows are padded on the right.
template <class Sample>
struct DisplayRgb {
    int channels = 3;      ///< A fourth is a straight alpha.
    ptrdiff_t stride = 0;  ///< In samples.
    std::vector<Sample> samples;

    Sample at(int x, int y, int channel) const {
        return samples[y * stride + channels * x + channel];
    }
};

/// Dithered by pixel position. With the default transform, light that was decoded from 8 bits comes
/// back as the same values.
DisplayRgb<uint8_t> to_rgb8(const RgbaView& rgba, const DisplayTransform& transform);

/// The same in 16 bits, which need no dither.
DisplayRgb<uint16_t> to_rgb16(const RgbaView& rgba, const DisplayTransform& transform);

}  // namespace rainshot
