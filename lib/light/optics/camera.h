#pragma once

#include <cstdint>
#include <optional>

#include "base/core/curve.h"
#include "base/core/units.h"
#include "base/core/vector.h"
#include "base/image/image.h"
#include "light/optics/aperture.h"
#include "light/optics/pane.h"
#include "light/optics/pose.h"
#include "light/optics/raster.h"

namespace rainshot {

class Schema;

enum class SensorFit : uint8_t { width, long_side };

/// The most that the camera's axis may lean from the pane's normal.
inline constexpr double steepest_view = 75.0_deg;

struct CameraSettings {
    Curve focal_length = 50.0_mm;
    double sensor_width = 36.0_mm;
    Curve f_stop = 3.5;
    Curve distance = 310.0_mm;
    std::optional<Curve> focus;
    std::optional<Curve> blur;
    int blades = 0;
    Curve blade_rotation = 0.0;
    Curve squeeze = 1.0;
    Curve cats_eye = 0.0;
    Curve exposure = 0.0;
    std::array<Curve, 2> aim = {0.0, 0.0};
    Curve yaw = 0.0;
    Curve pitch = 0.0;
    Curve roll = 0.0;
    SensorFit sensor_fit = SensorFit::width;
    Curve bokeh_rim = 0.0;

    Pose pose_at(FrameTime time) const;
    Raster raster_at(FrameTime time, int width, int height) const {
        return {width, height, width_on_sensor(width, height) / focal_length.at(time) / width};
    }
    /// Those that move it or zoom it.
    std::vector<const Curve*> moves() const {
        return {&focal_length, &distance, aim.data(), &aim[1], &yaw, &pitch, &roll};
    }

    /// Of a frame with this many pixels.
    double width_on_sensor(int width, int height) const {
        const bool upright = sensor_fit == SensorFit::long_side && height > width;
        return upright ? sensor_width * width / height : sensor_width;
    }
};

void describe(Schema& schema, CameraSettings& camera);

/// A thin lens at one instant.
struct Camera {
    Raster raster;
    Pose pose;
    double focus = 0;  ///< In air, along the axis; it may be infinite.
    double aperture_radius = 0;
    Aperture aperture;

    /// The radius, in slope, of the circle of confusion of a point that is infinitely far away.
    double background_blur() const { return aperture_radius / focus; }

    bool operator==(const Camera&) const = default;
};

/// Unless the settings say otherwise, it focuses where its axis meets the outer face of `pane`.
Camera camera_at(const CameraSettings& settings, FrameTime time, int width, int height,
                 const Pane& pane);
/// The same with another pose. By default it focuses at `pane_depth`.
Camera camera_at(const CameraSettings& settings, FrameTime time, const Raster& raster,
                 const Pose& pose, double pane_depth);

}  // namespace rainshot
