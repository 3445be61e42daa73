// What a shot's camera sees of the glass.
#include <algorithm>
#include <cmath>

#include "job/shot/shot.h"
#include "water/simulation/patch.h"

namespace rainshot {
namespace {

double depth_of_origin(const Pose& pose) {
    return -(pose.rotation.inverse() * pose.position).z();
}

}  // namespace

PaneView Shot::view_at(FrameTime time) const {
    const Pane pane{glazing.thickness};
    if (!fitted_window) return {camera_at(camera, time, resolution[0], resolution[1], pane), pane};
    const Raster raster = camera.raster_at(time, resolution[0], resolution[1]);
    const Pose pose = fitted_window->pose_at(time, raster);
    return {camera_at(camera, time, raster, pose, depth_of_origin(pose)), pane};
}

std::array<double, 2> Shot::moving_frames() const {
    std::vector<const Curve*> curves = camera.moves();
    if (fitted_window) {
        curves = {&camera.focal_length};
        for (const Curve& curve : fitted_window->corners) curves.push_back(&curve);
    }
    return changing_frames(curves);
}

double Shot::least_drawn_radius() const {
    constexpr double pixels = 0.4;
    if (!fitted_window || water.drops.frozen) return 0;
    // The first view decides, so that no drop comes or goes as the camera moves.
    const Camera first = first_view().camera;
    return pixels * first.raster.step * depth_of_origin(first.pose);
}

Box Shot::seen_area_at(double frame) const {
    // Glass that is further away is seen at so low an angle that it is nearly a mirror.
    constexpr double most_distances = 4;
    const PaneProjection projection = view_at(frame).projection();
    if (!fitted_window) return projection.footprint(most_distances * camera.distance.at(frame));

    const Raster pixels = fitted_window->plate_raster(projection.raster);
    const auto [low, high] = fitted_window->shown.value_or(Box{{0, 0}, fitted_window->plate_size});
    const Box slopes = Box::around(Vec2::Zero(), projection.raster.half_extent())
                           .nearest_to(Box{pixels.slope_at(low.x(), high.y()),
                                           pixels.slope_at(high.x(), low.y())});
    const Box area =
        projection.footprint(slopes, most_distances * depth_of_origin(projection.pose));
    return fitted_window->shown
               ? area
               : Box::around(Vec2::Zero(), fitted_window->size / 2).nearest_to(area);
}

Box Shot::seen_area() const {
    constexpr int most_steps = 2000;
    const auto [first, last] = moving_frames();
    const int steps = static_cast<int>(std::min<double>(std::ceil(last - first), most_steps));
    Box area = seen_area_at(first);
    for (int i = 1; i <= steps; ++i)
        area = area.joined(seen_area_at(first + (last - first) * i / steps));
    // Whole millimetres hide the rounding, so that it is the same for another size of frame.
    return {(area.low / unit::mm).array().floor() * unit::mm,
            (area.high / unit::mm).array().ceil() * unit::mm};
}

Box Shot::glass() const {
    // No camera that is within its keys' ranges sees so far.
    constexpr double endless = 1000;
    const auto [width, height] = water.pane.size.value_or(std::array{endless, endless});
    return Box::around(Vec2::Zero(), Vec2(width, height) / 2);
}

Box Shot::simulated_area() const {
    const Box near = patch_neighbourhood(seen_area());
    return area_of(patch_at(near.low, glass()), glass())
        .joined(area_of(patch_at(near.high, glass()), glass()));
}

}  // namespace rainshot
