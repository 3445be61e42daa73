#pragma once

#include <cmath>

#include "base/core/vector.h"
#include "base/image/image.h"

namespace rainshot {

/// A drop's disc, spread along its path by the shutter and across it by the lens. Lengths are in
/// pixels.
struct Streak {
    Vec2f middle;
    Vec2f along;
    float length;
    float half_width;
    float opacity;  ///< Along its middle line.

    float reach_down() const {
        return std::abs(along.y()) * (length + half_width) / 2 + half_width;
    }

    /// In the rows from `top` to just before `bottom`.
    void add_to(Plane& plane, int top, int bottom) const;
};

}  // namespace rainshot
