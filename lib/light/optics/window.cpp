#include "light/optics/window.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "base/core/units.h"
#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, WindowSettings& window) {
    schema.corners(
        "corners", window.corners, {-1e6, 1e6},
        "Of a rectangle of glass, in the plate's pixels from its top left: top left, top "
        "right, bottom right and bottom left. They may lie outside the picture.");
    schema.path("track", window.track,
                "In place of `corners`, a CSV file with rows of `frame,x1,y1,x2,y2,x3,y3,x4,y4`.");
    schema.path("matte", window.matte,
                "A matte that is white where glass is seen. Omitted: all within the corners.");
    schema.number(
        "width_mm", window.width, {10, 20000, unit::mm},
        "The real length of the top edge, which sets the drops' size. Omitted: a scale at "
        "which they are easy to see.");
    schema.path("outside", window.outside,
                "A picture, movie or panorama to see through the glass, as for a green screen. "
                "Omitted: the plate's own view.");
    schema.number(
        "softness_px", window.softness, {0, 3},
        "The water's blur, as a standard deviation in the plate's pixels. Omitted: as soft "
        "as the view's sharpest edges.");
}

std::array<double, 4> turns_of(const Quad& corners) {
    std::array<double, 4> turns{};
    for (size_t i = 0; i < 4; ++i) {
        turns[i] =
            perpendicular(corners[i] - corners[(i + 3) % 4]).dot(corners[(i + 1) % 4] - corners[i]);
    }
    return turns;
}

Quad FittedWindow::corners_at(FrameTime time) const {
    Quad quad;
    for (size_t i = 0; i < 4; ++i) quad[i] = {corners[2 * i].at(time), corners[2 * i + 1].at(time)};
    return quad;
}

Raster FittedWindow::plate_raster(const Raster& frame) const {
    return {static_cast<int>(plate_size.x()), static_cast<int>(plate_size.y()),
            (2 * frame.half_extent()).cwiseQuotient(plate_size).maxCoeff()};
}

/// The homography from a unit square to the camera's space, where a pixel spans `step`. Its columns
/// are the square's right, its up and its middle, which has a depth of 1.
Eigen::Matrix3d FittedWindow::from_square(FrameTime time, double step) const {
    const Raster plate{static_cast<int>(plate_size.x()), static_cast<int>(plate_size.y()), step};
    std::array<Eigen::Vector3d, 4> rays;
    std::ranges::transform(corners_at(time), rays.begin(), [&](const Vec2& corner) {
        return Eigen::Vector3d(plate.slope_at(corner.x(), corner.y()).homogeneous());
    });
    // A rectangle's diagonals share their middle, which fixes the depth of each corner.
    Eigen::Matrix3d others;
    others << rays[1], -rays[2], rays[3];
    const Eigen::Vector3d depths = others.inverse() * rays[0];
    Eigen::Matrix3d homography;
    homography << depths[0] * rays[1] - rays[0], rays[0] - depths[2] * rays[3],
        (rays[0] + depths[1] * rays[2]) / 2;
    return homography / homography(2, 2);
}

void FittedWindow::measure(FrameTime time, const Raster& frame, std::optional<double> width) {
    // The frame then spans this much glass at the rectangle's middle.
    constexpr double readable_span = 640.0_mm;
    const Eigen::Matrix3d shape = from_square(time, plate_raster(frame).step);
    const Vec2 sides(shape.col(0).norm(), shape.col(1).norm());
    // The glass that a unit of slope squared covers there, if that is at a depth of 1.
    const double stretch = sides.prod() / std::abs(shape.determinant());
    const double depth = readable_span / (2 * frame.half_extent().maxCoeff() * std::sqrt(stretch));
    size = sides * (width ? *width / sides.x() : depth);
}

Pose FittedWindow::pose_at(FrameTime time, const Raster& frame) const {
    Eigen::Matrix3d axes = from_square(time, plate_raster(frame).step);
    const double depth = std::sqrt(size.prod() / axes.col(0).cross(axes.col(1)).norm());
    const Eigen::Vector3d origin = axes.col(2) * depth;
    axes.col(0) *= depth / size.x();
    axes.col(1) *= depth / size.y();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    const Eigen::Matrix3d rotation = axes.inverse();
    return {-rotation * origin, rotation};
}

double FittedWindow::corner_angle(FrameTime time, const Raster& frame) const {
    const Eigen::Matrix3d shape = from_square(time, plate_raster(frame).step);
    return std::acos(-shape.col(0).normalized().dot(shape.col(1).normalized()));
}

std::optional<double> FittedWindow::focal_length(FrameTime time) const {
    // Opposite edges must differ in depth by this share, or an error of a pixel would decide.
    constexpr double least_convergence = 0.06;
    const Eigen::Matrix3d shape = from_square(time, 1);
    if (shape.row(2).head<2>().cwiseAbs().minCoeff() < least_convergence) return std::nullopt;
    const double squared =
        -shape.col(0).head<2>().dot(shape.col(1).head<2>()) / (shape(2, 0) * shape(2, 1));
    return squared > 0 ? std::optional(std::sqrt(squared)) : std::nullopt;
}

}  // namespace rainshot
