#pragma once

#include <optional>

#include "light/optics/pane.h"
#include "light/optics/pose.h"
#include "light/optics/raster.h"

namespace rainshot {

/// Where the chief ray of each pixel of a raster meets the pane, and the way back. Focus and
/// aperture do not enter.
struct PaneProjection {
    /// A ray that runs more nearly along the pane than this cosine, or away from it, is bent to it.
    /// The glass is a mirror there, so what such a ray meets does not show.
    static constexpr double grazing = 0.01;

    Raster raster;
    Pose pose;
    Pane pane;

    /// On the outer face.
    Vec2 pane_point(const Vec2& slope) const;
    Vec2 under_pixel(double x, double y) const { return pane_point(raster.slope_at(x, y)); }
    /// The columns of the Jacobian: how far that point moves for a pixel right, and a pixel down.
    std::array<Vec2, 2> jacobian(const Vec2& pixel) const;

    /// The slope at which a point of the outer face is seen. None if it is behind the camera.
    std::optional<Vec2> slope_of(const Vec2& point) const;
    /// Holds the slopes of all of `area`. None if it is behind the camera, or far out of the frame.
    std::optional<Box> slope_bounds(const Box& area) const;

    /// The glass in the frame, as far as `most_depth` along the camera's axis.
    Box footprint(double most_depth) const {
        return footprint(Box::around(Vec2::Zero(), raster.half_extent()), most_depth);
    }
    Box footprint(const Box& slopes, double most_depth) const;

    bool operator==(const PaneProjection&) const = default;

private:
    double apparent_height(const Vec2& point) const;
};

}  // namespace rainshot
