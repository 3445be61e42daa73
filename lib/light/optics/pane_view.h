#pragma once

#include "light/optics/camera.h"

namespace rainshot {

/// Where the chief ray of each pixel of a raster meets the pane. Focus and aperture do not enter.
struct PaneProjection {
    Raster raster;
    double distance = 0;
    Pane pane;

    /// The point on the outer face is the ray's slope times this.
    double apparent_distance(double slope_squared = 0) const {
        return pane.apparent_distance(distance, slope_squared);
    }
    Vec2 pane_point(const Vec2& slope) const {
        return slope * apparent_distance(slope.squaredNorm());
    }

    bool operator==(const PaneProjection&) const = default;
};

/// The pane as a camera sees it. This alone knows how the two stand to each other.
struct PaneView {
    Camera camera;
    Pane pane;

    PaneProjection projection(const Raster& raster) const {
        return {raster, camera.distance, pane};
    }
    PaneProjection projection() const { return projection(camera.raster); }

    /// The half-angle, as a slope, of the rays that pass through one point on the outer face.
    double cone() const { return camera.aperture_radius / pane.apparent_distance(camera.distance); }
    /// The radius, in slope, of that point's circle of confusion. It is negative if the pane lies
    /// beyond the focus.
    double defocus() const { return cone() - camera.background_blur(); }

    bool operator==(const PaneView&) const = default;
};

}  // namespace rainshot
