#pragma once

#include <cmath>

#include "base/core/vector.h"

namespace rainshot {

/// A grid of square pixels over ray slopes (x / z, y / z), centred on the axis. Pixel coordinates
/// run right and down from its corner, so the first pixel's centre is (0.5, 0.5).
struct Raster {
    int width = 0;
    int height = 0;
    double step = 0;  ///< The width of a pixel, in slope.

    Vec2 slope_at(double x, double y) const {
        return Vec2(x - width / 2.0, height / 2.0 - y) * step;
    }
    Vec2 pixel_of(const Vec2& slope) const {
        return {width / 2.0 + slope.x() / step, height / 2.0 - slope.y() / step};
    }
    Vec2 half_extent() const { return Vec2(width, height) * step / 2; }
    /// Pixels `factor` times as large, over the same view and `margin` more of them all round.
    Raster coarser(double factor, int margin) const {
        const auto count = [&](int pixels) {
            return static_cast<int>(std::ceil(pixels / factor)) + 2 * margin;
        };
        return {count(width), count(height), step * factor};
    }
    /// The position from the frame's centre, scaled to a length of 1 at the corners.
    Vec2 field_of(const Vec2& slope) const { return slope / half_extent().norm(); }

    bool operator==(const Raster&) const = default;
};

}  // namespace rainshot
