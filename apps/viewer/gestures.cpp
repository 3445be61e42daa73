#include "gestures.h"

#include <fmt/format.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

#include "keyed_value.h"
#include "light/scene/curve_sampler.h"
#include "markers.h"

namespace rainshot {

using Eigen::Vector3d;

std::optional<std::string> hero_at(const Shot& shot, int frame, const Vec2& pixel) {
    const int shown = shot.frame_shown_as(frame);
    const std::optional<Vec2> point = millimetres_under(shot, shown, pixel);
    if (!point) return std::nullopt;
    return fmt::format("heroes.{}={{position_mm: [{:.1f}, {:.1f}], land_frame: {}}}",
                       shot.water.heroes.size(), point->x(), point->y(), shown);
}

std::vector<std::string> waypoint_at(const Shot& shot, int frame, const Vec2& pixel) {
    if (shot.water.heroes.empty()) return {};
    const size_t last = shot.water.heroes.size() - 1;
    const HeroSettings& hero = shot.water.heroes[last];
    const int shown = shot.frame_shown_as(frame);
    const auto path = marker_moved(shot, {}, shown,
                                   {Marker::Kind::waypoint, last, hero.path.size(), pixel}, pixel);
    if (!path) return {};
    if (hero.release_frame) return {*path};
    return {
        fmt::format("heroes.{}.release_frame={}", last, std::max<double>(shown, hero.land_frame)),
        *path};
}

std::vector<std::string> camera_assignments(const std::vector<Parameter>& parameters, int frame,
                                            const CameraMove& move) {
    std::vector<std::string> changes;
    const auto change = [&](std::string_view key, const auto& changed) {
        const Parameter& parameter = parameter_at(parameters, key);
        const KeyedValue value = *KeyedValue::of(parameter);
        const double old = value.at(frame)[0];
        if (changed(old) == old) return old;
        const double number = std::clamp(std::round(changed(old) * 10) / 10, parameter.range.low,
                                         parameter.range.high);
        changes.push_back(fmt::format("{}={}", key, value.with(frame, {number})));
        return number;
    };
    // A camera that goes right turns left to keep its aim.
    const double yaw =
        change("camera.yaw_deg", [&](double old) { return old - move.orbit.x() / unit::deg; });
    const double pitch =
        change("camera.pitch_deg", [&](double old) { return old - move.orbit.y() / unit::deg; });
    if (std::cos(yaw * unit::deg) * std::cos(pitch * unit::deg) < std::cos(steepest_view))
        changes.clear();
    change("camera.distance_mm", [&](double old) { return old * std::exp2(-move.dolly); });
    return changes;
}

std::vector<std::string> camera_assignments(const std::vector<Parameter>& parameters,
                                            const SceneCameraSettings& camera, int frame,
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

    const auto assignment = [&](std::string_view key, const Vector3d& point) {
        const KeyedValue value = *KeyedValue::of(parameter_at(parameters, key));
        return fmt::format("{}={}", key, value.with(frame, {point.x(), point.y(), point.z()}));
    };
    std::vector changes{
        assignment("scene.camera.position", target + turned * std::exp2(-move.dolly))};
    if (!move.shift.isZero()) changes.push_back(assignment("scene.camera.look_at", target));
    return changes;
}

}  // namespace rainshot
