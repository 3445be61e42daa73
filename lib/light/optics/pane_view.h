#pragma once

#include <algorithm>

#include "light/optics/camera.h"
#include "light/optics/pane_projection.h"

namespace rainshot {

/// The pane as a camera sees it. This alone knows how the two stand to each other.
struct PaneView {
    Camera camera;
    Pane pane;

    PaneProjection projection(const Raster& raster) const { return {raster, camera.pose, pane}; }
    PaneProjection projection() const { return projection(camera.raster); }

    /// How far the outer face seems to be from the lens, square to itself. At a slant the glass is
    /// astigmatic, and this is the mean of its two foci.
    double apparent_height() const {
        const double lean2 = 1 / square(std::min(camera.pose.facing(), 1.0)) - 1;
        const double height = pane.apparent_distance(-camera.pose.position.z(), lean2);
        const double in_glass = height + camera.pose.position.z() + pane.thickness;
        const double bent = (square<double>(pane.ior()) - 1) * lean2;
        return height - in_glass * bent / (square<double>(pane.ior()) + bent) / 2;
    }
    /// The half-angle, in slope, of the rays from the whole lens that meet at the point of the
    /// outer face that is seen at `slope`. Like the inverse of any plane's depth, it is linear.
    double cone(const Vec2& slope = Vec2::Zero()) const {
        return camera.aperture_radius / apparent_height() *
               std::max(camera.pose.direction(slope).z(), 0.0);
    }
    /// The radius, in slope, of that point's circle of confusion. It is negative if the point lies
    /// beyond the focus.
    double defocus(const Vec2& slope = Vec2::Zero()) const {
        return cone(slope) - camera.background_blur();
    }

    /// Whether any ray from the lens through the frame may pass within `radius` of a point of the
    /// outer face.
    bool sees(const Vec2& point, double radius) const {
        // Refraction moves the point towards the inner face.
        const Eigen::Vector3d seen =
            camera.pose.rotation.inverse() *
            (Eigen::Vector3d(point.x(), point.y(), -0.65 * pane.thickness) - camera.pose.position);
        radius += 0.35 * pane.thickness;
        // Coarse levels of blur reach half as far again as the circle of confusion.
        const double blur = 1.5 * camera.aperture_radius *
                            (std::abs(1 - seen.z() / camera.focus) + radius / camera.focus);
        const Eigen::Array2d half = camera.raster.half_extent().array() + 2 * camera.raster.step;
        return (seen.head<2>().array().abs() <= half * (seen.z() + radius) + radius + blur).all();
    }

    bool operator==(const PaneView&) const = default;
};

}  // namespace rainshot
