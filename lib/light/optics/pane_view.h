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
        const double lean2 = 1 / square(camera.pose.rotation(2, 2)) - 1;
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

    bool operator==(const PaneView&) const = default;
};

}  // namespace rainshot
