#pragma once

#include <cmath>

#include "base/core/units.h"
#include "light/optics/ior.h"

namespace rainshot {

/// A flat sheet of glass. The origin is on its outer face, with z pointing outdoors.
struct Pane {
    double thickness = 0;

    /// It is 1 where there is no glass.
    float ior() const { return thickness > 0 ? glass_ior : 1; }
    double head_on_transmittance() const { return 2 * ior() / (1 + square(ior())); }

    /// How far away the outer face seems from a `distance` square to it, along a ray with this
    /// slope to its normal. Refraction makes it nearer than it is.
    double apparent_distance(double distance, double slope_squared = 0) const {
        const auto ior2 = square<double>(ior());
        return distance - thickness + thickness / std::sqrt(ior2 + (ior2 - 1) * slope_squared);
    }

    bool operator==(const Pane&) const = default;
};

}  // namespace rainshot
