#include "light/optics/pane_projection.h"

#include <algorithm>
#include <cmath>

namespace rainshot {

using Eigen::Vector3d;

Vec2 PaneProjection::pane_point(const Vec2& slope) const {
    const Vector3d direction = pose.direction(slope);
    const Vec2 lean = direction.head<2>() / std::max(direction.z(), grazing * direction.norm());
    return pose.position.head<2>() +
           lean * pane.apparent_distance(-pose.position.z(), lean.squaredNorm());
}

std::array<Vec2, 2> PaneProjection::jacobian(const Vec2& pixel) const {
    const double x = pixel.x();
    const double y = pixel.y();
    return {under_pixel(x + 0.5, y) - under_pixel(x - 0.5, y),
            under_pixel(x, y + 0.5) - under_pixel(x, y - 0.5)};
}

/// The height from which a ray that was never refracted would reach `point` at the true ray's
/// angle. The true ray's run grows ever more slowly with its lean, so Newton's method converges
/// from below.
double PaneProjection::apparent_height(const Vec2& point) const {
    const double run = (point - pose.position.head<2>()).norm();
    const double gap = -pose.position.z() - pane.thickness;
    const auto ior2 = square<double>(pane.ior());
    double height = gap + pane.thickness / pane.ior();
    for (double lean = run / height, step = lean; step > 1e-3 * lean; lean += step) {
        const double per_root = 1 / std::sqrt(ior2 + (ior2 - 1) * square(lean));
        const double in_glass = pane.thickness * per_root;
        step = (run - lean * (gap + in_glass)) / (gap + in_glass * ior2 * square(per_root));
        height = run / (lean + step);
    }
    return height;
}

std::optional<Vec2> PaneProjection::slope_of(const Vec2& point) const {
    const Vec2 run = point - pose.position.head<2>();
    const Vector3d seen =
        pose.rotation.inverse() * Vector3d(run.x(), run.y(), apparent_height(point));
    if (seen.z() <= 0) return std::nullopt;
    return seen.head<2>() / seen.z();
}

std::optional<Box> PaneProjection::slope_bounds(const Box& area) const {
    const Vec2 middle = (area.low + area.high) / 2;
    const double height = apparent_height(middle);
    // The apparent height changes across the area, but it never falls below the gap of air.
    const double gap = std::max(-pose.position.z() - pane.thickness, 0.1 * height);
    const Vec2 half =
        area.size() / 2 + Vec2::Constant((height / gap - 1) * area.size().maxCoeff() / 2);
    const Vec2 run = middle - pose.position.head<2>();
    const Eigen::Matrix3d to_camera = pose.rotation.inverse();
    const Vector3d centre = to_camera * Vector3d(run.x(), run.y(), height);
    const Vector3d right = to_camera.col(0) * half.x();
    const Vector3d up = to_camera.col(1) * half.y();
    const double depth = std::abs(right.z()) + std::abs(up.z());
    if (centre.z() > 1.01 * depth) {
        const Vec2 slope = centre.head<2>() / centre.z();
        const Vec2 extent = (right.head<2>() - slope * right.z()).cwiseAbs() +
                            (up.head<2>() - slope * up.z()).cwiseAbs();
        return Box::around(slope, Vec2(extent / (centre.z() - depth)));
    }
    // It lies beside the lens. Blur can bring in what is outside the frame, so that is doubled.
    const Vec2 wide = 2 * raster.half_extent();
    const Vec2 nearest =
        centre.head<2>().cwiseAbs() - right.head<2>().cwiseAbs() - up.head<2>().cwiseAbs();
    if (centre.z() + depth <= 0 || (nearest - wide * (centre.z() + depth)).maxCoeff() > 0)
        return std::nullopt;
    return Box::around(Vec2::Zero(), wide);
}

Box PaneProjection::footprint(const Box& slopes, double most_depth) const {
    const double least_z = -pose.position.z() / most_depth;
    const auto& [low, high] = slopes;
    const std::array<Vec2, 4> corners{high, {low.x(), high.y()}, low, {high.x(), low.y()}};
    std::optional<Box> area;
    const auto add = [&](const Vec2& slope) {
        const Box point = Box::around(pane_point(slope), 0);
        area = area ? area->joined(point) : point;
    };
    // The frame's outline is cut at that depth. Refraction bows its sides, so they are sampled.
    for (size_t side = 0; side < corners.size(); ++side) {
        const Vec2& from = corners[side];
        const Vec2& to = corners[(side + 1) % corners.size()];
        const double first = pose.direction(from).z() - least_z;
        const double last = pose.direction(to).z() - least_z;
        if (first * last < 0) add(from + (to - from) * (first / (first - last)));
        for (const double t : {0.0, 0.25, 0.5, 0.75}) {
            if (std::lerp(first, last, t) >= 0) add(from + (to - from) * t);
        }
    }
    return area.value_or(Box::around(pane_point((low + high) / 2), 0));
}

}  // namespace rainshot
