#include "light/optics/camera.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, CameraSettings& camera) {
    schema.number("focal_length_mm", camera.focal_length, {2, 1200, unit::mm},
                  "With the sensor's width, it sets the field of view, whatever the focus.");
    schema.number("sensor_width_mm", camera.sensor_width, {1, 100, unit::mm},
                  "36 is a full-frame stills camera.");
    static constexpr std::array<Schema::Name, 2> fits = {"width", "long_side"};
    schema.choice("sensor_fit", camera.sensor_fit, fits,
                  "The side of the frame that `sensor_width_mm` spans. With `long_side`, a "
                  "portrait frame is the same camera turned upright, and its drops are as large.");
    schema.number("f_stop", camera.f_stop, {0.7, 1000},
                  "Focal length over aperture. Lower numbers blur the background more.");
    schema.number("distance_mm", camera.distance, {3, 10000, unit::mm},
                  "From the lens to `aim_mm`. Come closer for larger drops.");
    schema.numbers("aim_mm", camera.aim, {-5000, 5000, unit::mm},
                   "The point of the pane's outer face that the camera's axis meets.");
    schema.number("yaw_deg", camera.yaw, {-75, 75, unit::deg},
                  "Turns the camera right about that point, so that it stands further left.");
    schema.number("pitch_deg", camera.pitch, {-75, 75, unit::deg},
                  "Turns it up about that point, so that it stands lower.");
    schema.number("roll_deg", camera.roll, {-3600, 3600, unit::deg},
                  "Turns it clockwise, as seen from behind.");
    schema.number("focus_mm", camera.focus, {1, 1e9, unit::mm, true},
                  "The distance in focus, measured in air along the camera's axis. Omitted: on the "
                  "drops at `aim_mm`.");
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
    schema.number("bokeh_rim", camera.bokeh_rim, {0, 1},
                  "Gives bokeh a brighter rim and a little texture. At 1 the rim is nearly twice "
                  "as bright as the middle.");
    schema.number("exposure_stops", camera.exposure, {-20, 20}, "Brightens the whole picture.");
}

Pose CameraSettings::pose_at(FrameTime time) const {
    const Eigen::Matrix3d rotation = rotation_by(yaw.at(time), pitch.at(time), roll.at(time));
    return {
        Eigen::Vector3d(aim[0].at(time), aim[1].at(time), 0) - rotation.col(2) * distance.at(time),
        rotation};
}

Camera camera_at(const CameraSettings& settings, FrameTime time, int width, int height,
                 const Pane& pane) {
    return camera_at(settings, time, settings.raster_at(time, width, height),
                     settings.pose_at(time), pane.apparent_distance(settings.distance.at(time)));
}

Camera camera_at(const CameraSettings& settings, FrameTime time, const Raster& raster,
                 const Pose& pose, double pane_depth) {
    const double focal_length = settings.focal_length.at(time);
    const double focus = settings.focus ? settings.focus->at(time) : pane_depth;
    return {.raster = raster,
            .pose = pose,
            .focus = focus,
            .aperture_radius = settings.blur
                                   ? settings.blur->at(time) * raster.half_extent().x() * focus
                                   : focal_length / settings.f_stop.at(time) / 2,
            .aperture = {settings.blades < 3 ? 0 : settings.blades,
                         settings.blade_rotation.at(time), settings.squeeze.at(time),
                         settings.cats_eye.at(time), settings.bokeh_rim.at(time)}};
}

}  // namespace rainshot
