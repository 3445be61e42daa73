#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "image/image.h"

namespace rainshot {

struct BytePlane {
    ptrdiff_t stride = 0;
    std::vector<uint8_t> samples;

    uint8_t* row(int y) { return samples.data() + y * stride; }
    const uint8_t* row(int y) const { return samples.data() + y * stride; }
};

/// Y, Cb and Cr, padded to whole tiles.
using YuvPlanes = std::array<BytePlane, 3>;

/// The current frame of a movie: sRGB values as dithered 8-bit 4:2:0, with the BT.709 matrix and
/// limited range. Each chroma sample is the mean of its 2x2 pixels, so tiles are independent.
class YuvPicture {
public:
    /// Both sizes are even.
    YuvPicture(int width, int height);

    /// Converts the tiles of `image` whose `stamps` (see Frame) are not those of the last update.
    void update(const Image& image, std::span<const uint64_t> stamps, bool roll_off);

    const YuvPlanes& planes() const { return planes_; }

private:
    YuvPlanes planes_;
    std::vector<uint64_t> stamps_;
    bool roll_off_ = false;
};

}  // namespace rainshot
