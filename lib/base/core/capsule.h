#pragma once

#include <algorithm>

#include "base/core/vector.h"

namespace rainshot {

/// The points within `radius` of a segment.
struct Capsule {
    Vec2 from = Vec2::Zero();
    Vec2 to = Vec2::Zero();
    double radius = 0;

    /// How far along the segment, 0..1, the point nearest to `point` is.
    double share_nearest(const Vec2& point) const {
        const Vec2 along = to - from;
        const double length2 = along.squaredNorm();
        return length2 > 0 ? std::clamp((point - from).dot(along) / length2, 0.0, 1.0) : 0;
    }

    double distance_from_axis(const Vec2& point) const { return from_axis(point).norm(); }

    bool touches(const Capsule& other) const {
        const auto near = [both_radii = radius + other.radius](const Vec2& gap) {
            return gap.norm() < both_radii;
        };
        return near(from_axis(other.from)) || near(from_axis(other.to)) ||
               near(other.from_axis(from)) || near(other.from_axis(to)) ||
               (straddles(other) && other.straddles(*this));
    }

    Box bounds() const { return Box{from.cwiseMin(to), from.cwiseMax(to)}.grown(radius); }

private:
    Vec2 from_axis(const Vec2& point) const {
        return point - from - share_nearest(point) * (to - from);
    }

    bool straddles(const Capsule& other) const {
        const Vec2 side = perpendicular(other.to - other.from);
        return side.dot(from - other.from) * side.dot(to - other.from) < 0;
    }
};

}  // namespace rainshot
