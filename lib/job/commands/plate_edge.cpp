#include "job/commands/plate_edge.h"

#include <fmt/format.h>

#include <cmath>

namespace rainshot {
namespace {

/// The half width, in slope, that a plate of this shape needs to hold the frame. It is infinite if
/// no flat picture can.
double half_width_needed(const Shot& shot, int frame, double aspect, bool stays_put) {
    const BackgroundSettings& background = shot.background;
    const Camera camera = shot.view_at(frame).camera;
    Eigen::Matrix3d aim = rotation_by(background.pan.at(frame), background.tilt.at(frame));
    if (stays_put) aim *= shot.first_view().camera.pose.rotation.inverse() * camera.pose.rotation;
    // The centres of the corner pixels, so that a field of view may be rounded.
    const Vec2 half = camera.raster.half_extent() - Vec2::Constant(camera.raster.step / 2);
    double needed = 0;
    for (const double x : {-half.x(), half.x()}) {
        for (const double y : {-half.y(), half.y()}) {
            const Eigen::Vector3d corner = aim * Eigen::Vector3d(x, y, 1);
            const double reach = std::max(std::abs(corner.x()), aspect * std::abs(corner.y()));
            needed = std::max(needed, reach / std::max(corner.z(), 0.0));
        }
    }
    return needed;
}

}  // namespace

void require_view_on_plate(const OpenShot& open, const FrameList& frames, Reuse& reuse) {
    const Shot& shot = open.shot;
    const BackgroundSettings& background = shot.background;
    const Shared<PictureSource>& plate =
        shot.fitted_window ? open.assets.outside : open.assets.background;
    if (!plate || open.assets.surround || background.projection == Projection::equirect) return;
    if (!background.field_of_view && background.pan.always_zero() && background.tilt.always_zero())
        return;
    const auto& texture = reuse.pictures.background.get(
        {{plate, shot.frame_shown_as(frames.front())}, background.highlight_stops});
    if (background.projection == Projection::automatic && texture->panorama()) return;

    const double aspect = static_cast<double>(texture->width()) / texture->height();
    std::optional<int> first;
    double widest = 0;
    for (const int number : frames) {
        const int frame = shot.frame_shown_as(number);
        const Vec2 half = shot.view_at(frame).camera.raster.half_extent();
        const double own = background.field_of_view ? std::tan(*background.field_of_view / 2)
                                                    : std::max(half.x(), aspect * half.y());
        const double needed =
            half_width_needed(shot, frame, aspect, background.field_of_view.has_value());
        if (needed > own && !first) first = number;
        widest = std::max(widest, half_width_needed(shot, frame, aspect, true));
    }
    if (!first) return;
    constexpr double widest_plate = 170;
    const double degrees = std::ceil(2 * std::atan(widest) / unit::deg);
    throw Error(
        open.plate_framing,
        fmt::format(
            "frame {} looks beyond the edge of the plate; {}turn less, use a longer "
            "lens, or put a panorama round the plate with background.surround",
            *first,
            degrees > widest_plate
                ? ""
                : fmt::format("set background.field_of_view_deg to {} or more, ", degrees)));
}

}  // namespace rainshot
