#include "optics/camera.h"

#include <cmath>

#include "core/random.h"
#include "optics/indices.h"
#include "params/schema.h"

namespace rainshot {

void describe(Schema& schema, CameraSettings& camera) {
    schema.number("focal_length_mm", camera.focal_length, {8, 1200, unit::mm},
                  "With the sensor's width, it sets the field of view, whatever the focus.");
    schema.number("sensor_width_mm", camera.sensor_width, {1, 100, unit::mm},
                  "36 is a full-frame stills camera.");
    schema.number("f_stop", camera.f_stop, {0.7, 1000},
                  "Focal length over aperture. Lower numbers blur the background more.");
    schema.number("distance_mm", camera.distance, {10, 10000, unit::mm},
                  "From the lens to the outer face of the pane. Come closer for larger drops.");
    schema.number("focus_mm", camera.focus, {10, 1e9, unit::mm, true},
                  "The distance in focus, measured in air. Omitted: on the drops.");
}

Raster Raster::coarser(double factor, int margin) const {
    const auto count = [&](int pixels) {
        return static_cast<int>(std::ceil(pixels / factor)) + 2 * margin;
    };
    return {count(width), count(height), step * factor};
}

uint64_t Raster::hash() const {
    return hash_of(width, height, step);
}

Camera::Camera(const CameraSettings& settings, double frame, int width, int height,
               double pane_thickness)
    : raster{width, height, settings.sensor_width / settings.focal_length.at(frame) / width},
      distance(settings.distance.at(frame)),
      thickness(pane_thickness),
      aperture_radius(settings.focal_length.at(frame) / settings.f_stop.at(frame) / 2),
      focus(settings.focus ? settings.focus->at(frame) : apparent_distance()) {}

float Camera::pane_index() const {
    return thickness > 0 ? glass_index : 1;
}

double Camera::apparent_distance() const {
    return reach(0);
}

double Camera::reach(double slope_squared) const {
    const double index2 = square<double>(glass_index);
    return distance - thickness + thickness / std::sqrt(index2 + (index2 - 1) * slope_squared);
}

Vec2 Camera::slope_towards(const Vec2& pane_point) const {
    // The reach hardly depends on the slope, so two rounds leave under 1e-5 of it.
    const double guess = reach(pane_point.squaredNorm() / square(apparent_distance()));
    return pane_point / reach(pane_point.squaredNorm() / square(guess));
}

double Camera::pane_blur() const {
    return std::abs(cone() - background_blur());
}

}  // namespace rainshot
