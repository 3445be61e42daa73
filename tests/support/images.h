#pragma once

#include "base/core/vector.h"
#include "base/image/image.h"

namespace rainshot {

/// A plane's pixels, indexed (x, y).
inline Eigen::ArrayXXf values_of(const Plane& plane) {
    return Eigen::Map<const Eigen::ArrayXXf, 0, Eigen::OuterStride<>>(
        plane.row(0), plane.width(), plane.height(), Eigen::OuterStride<>(plane.stride()));
}

/// An image whose pixel (x, y) is `colour(x, y)`.
template <class Colour>
Image painted(int width, int height, Colour colour) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgb light = colour(x, y);
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = light[c];
        }
    }
    return image;
}

}  // namespace rainshot
