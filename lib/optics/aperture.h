#pragma once

#include <cstdint>
#include <span>

#include "core/vector.h"
#include "image/image.h"

namespace rainshot {

/// The shape of the lens's opening, within the unit disc. A `field` is a place in the frame, from
/// its centre, such that the corners are 1 away.
struct Aperture {
    int blades = 0;
    double rotation = 0;
    double squeeze = 1;
    double cats_eye = 0;

    /// Roughly the distance to its edge: negative inside.
    double outside(const Vec2& point, const Vec2& field) const;
    double area(const Vec2& field) const;
    uint64_t hash() const;

    /// Spreads each point of the planes over the opening, scaled to `radius` pixels; a negative
    /// radius turns it half round. `field_per_pixel` places the pixels in the frame.
    void blur(std::span<Plane> planes, double radius, double field_per_pixel) const;
};

}  // namespace rainshot
