#pragma once

#include "base/core/vector.h"
#include "base/image/image.h"

namespace rainshot {

inline Rgb colour_at(const Image& image, int x, int y) {
    return {image[0].at(x, y), image[1].at(x, y), image[2].at(x, y)};
}

inline void set_colour(Image& image, int x, int y, const Rgb& colour) {
    for (int c = 0; c < 3; ++c) image[c].at(x, y) = colour[c];
}

inline Eigen::Map<Eigen::ArrayXf> row_of(Plane& plane, int y) {
    return {plane.row(y), plane.width()};
}

inline Eigen::Map<const Eigen::ArrayXf> row_of(const Plane& plane, int y) {
    return {plane.row(y), plane.width()};
}

/// Moves `image` towards `other` by `weight`. At a weight of 1 it may be empty.
void fade(Image& image, Image other, float weight);

}  // namespace rainshot
