#pragma once

#include <algorithm>
#include <cmath>

#include "base/core/vector.h"

namespace rainshot {

/// Two paraxial rays beside a true one: from the edge of its pixel, and from the edge of the lens.
/// Coddington's equations take each along, in the plane of incidence and across it. They are
/// signed, so they know when a drop brings its picture into focus.
class RayDifferentials {
public:
    RayDifferentials() = default;
    /// At the lens. `convergence` is the angle at which its edge aims for the focus.
    RayDifferentials(float pixel_angle, float lens_radius, float convergence)
        : offset_(0, lens_radius, 0, lens_radius),
          angle_(pixel_angle, -convergence, pixel_angle, -convergence) {}

    void travel(float distance) { offset_ += angle_ * distance; }

    /// `curvature` is positive if the surface bulges towards the ray.
    RayDifferentials reflected(float cos_i, float curvature) const {
        RayDifferentials next = *this;
        next.angle_ += offset_ * by_plane(1 / cos_i, cos_i) * (2 * curvature);
        return next;
    }
    RayDifferentials refracted(float cos_i, float cos_t, float eta, float curvature) const {
        const float power = (eta * cos_t - cos_i) * curvature;
        const float stretch = std::max(cos_t, 0.01F) / cos_i;
        RayDifferentials next = *this;
        next.offset_ *= by_plane(stretch, 1);
        next.angle_ = (angle_ - offset_ * by_plane(power / square(cos_i), power)) *
                      by_plane(1 / (stretch * eta), 1 / eta);
        return next;
    }

    /// The radius of a cone with the solid angle of all the rays that they stand for.
    float spread() const {
        const float radius = std::sqrt(angle_.head<2>().matrix().norm() *  //
                                       angle_.tail<2>().matrix().norm());
        // Paraxial rays overstate a wide spread, and may overflow on a long path.
        constexpr float widest = 0.35F;
        return radius < widest ? radius : widest;
    }

private:
    static Eigen::Array4f by_plane(float within, float across) {
        return {within, within, across, across};
    }

    Eigen::Array4f offset_;
    Eigen::Array4f angle_;
};

}  // namespace rainshot
