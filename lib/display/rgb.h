#pragma once

#include <cstdint>
#include <vector>

#include "image/image.h"

namespace rainshot {

/// Interleaved sRGB values, top row first. Rows are padded on the right.
template <class Sample>
struct DisplayRgb {
    ptrdiff_t stride = 0;  ///< In samples.
    std::vector<Sample> samples;

    Sample at(int x, int y, int channel) const { return samples[y * stride + 3 * x + channel]; }
};

/// Dithered by pixel position. Without `roll_off`, light is clipped at 1, and light that was
/// decoded from 8 bits comes back as the same values.
DisplayRgb<uint8_t> to_rgb8(const Image& image, bool roll_off);

/// The same in 16 bits, which need no dither.
DisplayRgb<uint16_t> to_rgb16(const Image& image, bool roll_off);

}  // namespace rainshot
