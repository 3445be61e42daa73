#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace rainshot {

/// Pixels along each side of a tile, the unit of reuse between frames.
inline constexpr int tile_size = 16;

constexpr int tiles_over(int pixels) {
    return (pixels + tile_size - 1) / tile_size;
}

/// One channel of floats, top row first. Storage is padded to whole tiles both ways, so SIMD
/// loops need no remainder; what the padding holds means nothing.
class Plane {
public:
    Plane() = default;
    Plane(int width, int height, float fill = 0)
        : width_(width),
          height_(height),
          stride_(static_cast<ptrdiff_t>(tiles_over(width)) * tile_size),
          values_(stride_ * tiles_over(height) * tile_size, fill) {}

    int width() const { return width_; }
    int height() const { return height_; }
    ptrdiff_t stride() const { return stride_; }
    bool empty() const { return values_.empty(); }

    float* row(int y) { return values_.data() + y * stride_; }
    const float* row(int y) const { return values_.data() + y * stride_; }
    float& at(int x, int y) { return row(y)[x]; }
    float at(int x, int y) const { return row(y)[x]; }

private:
    int width_ = 0;
    int height_ = 0;
    ptrdiff_t stride_ = 0;
    std::vector<float> values_;
};

/// Linear Rec.709 light.
struct Image {
    std::array<Plane, 3> channels;

    Image() = default;
    Image(int width, int height, float fill = 0)
        : channels{Plane(width, height, fill), Plane(width, height, fill),
                   Plane(width, height, fill)} {}

    int width() const { return channels[0].width(); }
    int height() const { return channels[0].height(); }
    Plane& operator[](int channel) { return channels[channel]; }
    const Plane& operator[](int channel) const { return channels[channel]; }
};

/// An image as it came from a file.
struct Picture {
    Image image;
    bool hdr = false;  ///< Stored as scene light (EXR, Radiance, float TIFF), not display values.
};

}  // namespace rainshot
