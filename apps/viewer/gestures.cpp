#include "gestures.h"

#include <fmt/format.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

#include "light/scene/curve_sampler.h"

namespace rainshot {

using Eigen::Vector3d;

std::optional<std::string> hero_at(const Shot& shot, int frame, const Vec2& pixel) {
    const int shown = shot.frame_shown_as(frame);
    const PaneProjection projection = shot.view_at(shown).projection();
    const Vec2 slope = projection.raster.slope_at(pixel.x(), pixel.y());
    if (projection.pose.direction(slope).normalized().z() <= PaneProjection::grazing)
        return std::nullopt;
    const Vec2 point = projection.pane_point(slope) / unit::mm;
    return fmt::format("heroes.{}={{position_mm: [{:.1f}, {:.1f}], land_frame: {}}}",
                       shot.water.heroes.size(), point.x(), point.y(), shown);
}

std::vector<std::string> camera_assignments(const SceneCameraSettings& camera, int frame,
                                            const CameraMove& move) {
    // The orbit stops short of the poles, where `up` no longer defines a right vector.
    constexpr double nearest_to_pole = 0.02;
    scene::CurveSampler at(frame);
    const Vector3d up = at(camera.up).normalized();
    const Vector3d back = at(camera.position) - at(camera.look_at);
    const Vector3d right = up.cross(back).normalized();

    const double from_pole = std::acos(std::clamp(up.dot(back.normalized()), -1.0, 1.0));
    const double lowering =
        std::clamp(from_pole - move.orbit.y(), nearest_to_pole, pi - nearest_to_pole) - from_pole;
    const Vector3d turned =
        Eigen::AngleAxisd(move.orbit.x(), up) * (Eigen::AngleAxisd(lowering, right) * back);
    const Vector3d target = at(camera.look_at) - move.shift.z() * back +
                            back.norm() * (move.shift.x() * right + move.shift.y() * up);

    const auto assignment = [](std::string_view key, const Vector3d& point) {
        return fmt::format("scene.camera.{}=[{:.6g}, {:.6g}, {:.6g}]", key, point.x(), point.y(),
                           point.z());
    };
    std::vector changes{assignment("position", target + turned * std::exp2(-move.dolly))};
    if (!move.shift.isZero()) changes.push_back(assignment("look_at", target));
    return changes;
}

}  // namespace rainshot
