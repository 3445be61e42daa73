#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "base/core/curve.h"
#include "light/optics/pose.h"
#include "light/optics/raster.h"

namespace rainshot {

class Schema;

struct WindowSettings {
    std::optional<CornerCurves> corners;
    std::filesystem::path track;
    std::filesystem::path matte;
    std::optional<double> width;
    std::filesystem::path outside;
    std::optional<double> softness;

    bool present() const { return corners || !track.empty() || !matte.empty(); }
};

void describe(Schema& schema, WindowSettings& window);

/// Top left, top right, bottom right and bottom left.
using Quad = std::array<Vec2, 4>;

/// A rectangle of glass in a plate, which gives the camera's pose. The pane's origin is its middle.
struct FittedWindow {
    CornerCurves corners;  ///< In the plate's pixels.
    Vec2 plate_size = Vec2::Ones();
    Vec2 size = Vec2::Ones();  ///< Of the rectangle, in metres.
    /// The plate's pixels in which glass may show. None if it shows within the corners alone.
    std::optional<Box> shown{};

    Quad corners_at(FrameTime time) const;
    /// The plate's own pixels, as it covers `frame`.
    Raster plate_raster(const Raster& frame) const;

    /// Sets `size` from the corners at one time. With no `width`, drops are a few pixels wide.
    void measure(FrameTime time, const Raster& frame, std::optional<double> width);
    /// It puts the rectangle on the corners exactly, so that water cannot slide on the glass. Its
    /// axes are therefore a little skew, unless the corners and the lens are perfect.
    Pose pose_at(FrameTime time, const Raster& frame) const;

    /// The angle at the rectangle's top left corner, as the corners and the lens give it.
    double corner_angle(FrameTime time, const Raster& frame) const;
    /// In the plate's pixels. None unless both pairs of edges converge enough to tell.
    std::optional<double> focal_length(FrameTime time) const;

private:
    Eigen::Matrix3d from_square(FrameTime time, double step) const;
};

/// Twice the area of the triangle at each corner. All are positive for a convex, clockwise quad.
std::array<double, 4> turns_of(const Quad& corners);

}  // namespace rainshot
