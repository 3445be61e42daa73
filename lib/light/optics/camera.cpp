#include "light/optics/camera.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, CameraSettings& camera) {
    schema.number("focal_length_mm", camera.focal_length, {8, 1200, unit::mm},
                  "With the sensor's width, it sets the field of view, whatever the focus.");
    schema.number("sensor_width_mm", camera.sensor_width, {1, 100, unit::mm},
                  "36 is a full-frame stills camera.");
    static constexpr std::array<Schema::Name, 2> fits = {"width", "long_side"};
    schema.choice("sensor_fit", camera.sensor_fit, fits,
                  "The side of the frame that `sensor_width_mm` spans. With `long_side`, a "
                  "portrait frame is the same camera turned upright, and its drops are as large.");
    schema.number("f_stop", camera.f_stop, {0.7, 1000},
                  "Focal length over aperture. Lower numbers blur the background more.");
    schema.number("distance_mm", camera.distance, {10, 10000, unit::mm},
                  "From the lens to the outer face of the pane. Come closer for larger drops.");
    schema.number("focus_mm", camera.focus, {10, 1e9, unit::mm, true},
                  "The distance in focus, measured in air. Omitted: on the drops.");
    schema.number(
        "blur_percent", camera.blur, {0, 50, unit::percent},
        "The background's blur as a share of the frame's width, in place of `f_stop`; 0 is sharp. "
        "The drops stay in focus.");
    schema.integer("blades", camera.blades, {0, Aperture::most_blades},
                   "Of the aperture. With fewer than 3 it is round.");
    schema.number("blade_rotation_deg", camera.blade_rotation, {-360, 360, unit::deg},
                  "Anticlockwise.");
    schema.number("squeeze", camera.squeeze, {1, 3},
                  "Of an anamorphic lens: bokeh is this many times as tall as it is wide.");
    schema.number("cats_eye", camera.cats_eye, {0, 1},
                  "How far the barrel narrows bokeh towards the corners.");
    schema.number("exposure_stops", camera.exposure, {-20, 20}, "Brightens the whole picture.");
}

Camera camera_at(const CameraSettings& settings, double frame, int width, int height,
                 const Pane& pane) {
    const double focal_length = settings.focal_length.at(frame);
    const Raster raster{width, height,
                        settings.width_on_sensor(width, height) / focal_length / width};
    const double distance = settings.distance.at(frame);
    const double focus =
        settings.focus ? settings.focus->at(frame) : pane.apparent_distance(distance);
    return {
        .raster = raster,
        .distance = distance,
        .focus = focus,
        .aperture_radius = settings.blur
                               ? settings.blur->at(frame) * raster.half_extent().x() * focus
                               : focal_length / settings.f_stop.at(frame) / 2,
        .aperture = {settings.blades < 3 ? 0 : settings.blades, settings.blade_rotation.at(frame),
                     settings.squeeze.at(frame), settings.cats_eye.at(frame)}};
}

}  // namespace rainshot
