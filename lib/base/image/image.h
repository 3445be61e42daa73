#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "base/image/metadata.h"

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
    Plane(int width, int height, float fill = 0);
    /// For a caller that sets every pixel.
    static Plane unfilled(int width, int height);

    Plane(const Plane& other);
    Plane(Plane&& other) noexcept { *this = std::move(other); }
    Plane& operator=(const Plane& other) { return *this = Plane(other); }
    Plane& operator=(Plane&& other) noexcept {
        width_ = std::exchange(other.width_, 0);
        height_ = std::exchange(other.height_, 0);
        stride_ = other.stride_;
        values_ = std::move(other.values_);
        return *this;
    }
    ~Plane() = default;

    int width() const { return width_; }
    int height() const { return height_; }
    ptrdiff_t stride() const { return stride_; }
    bool empty() const { return !values_; }

    float* row(int y) { return values_.get() + y * stride_; }
    const float* row(int y) const { return values_.get() + y * stride_; }
    float& at(int x, int y) { return row(y)[x]; }
    float at(int x, int y) const { return row(y)[x]; }

private:
    struct Free {
        void operator()(float* values) const;
    };

    size_t size() const { return stride_ * tiles_over(height_) * tile_size; }

    int width_ = 0;
    int height_ = 0;
    ptrdiff_t stride_ = 0;
    std::unique_ptr<float, Free> values_;
};

/// Linear Rec.709 light. A colour outside that gamut has a negative channel.
struct Image {
    std::array<Plane, 3> channels;

    Image() = default;
    Image(int width, int height, float fill = 0)
        : channels{Plane(width, height, fill), Plane(width, height, fill),
                   Plane(width, height, fill)} {}

    static Image unfilled(int width, int height) {
        Image image;
        for (Plane& plane : image.channels) plane = Plane::unfilled(width, height);
        return image;
    }

    int width() const { return channels[0].width(); }
    int height() const { return channels[0].height(); }
    Plane& operator[](int channel) { return channels[channel]; }
    const Plane& operator[](int channel) const { return channels[channel]; }
};

/// An image as it came from a file.
struct Picture {
    Image image;
    bool hdr = false;  ///< Stored as scene light (EXR, Radiance, float TIFF), not display values.
    Plane alpha{};     ///< Empty if opaque. `image` is already laid over black.
    bool panorama = false;  ///< The file says that it is a lat-long map, or is a 2:1 HDR still.
    Metadata metadata{};
};

}  // namespace rainshot
