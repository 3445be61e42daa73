#pragma once

#include <cstdint>
#include <optional>

#include "core/curve.h"
#include "core/units.h"
#include "core/vector.h"

namespace rainshot {

class Schema;

struct CameraSettings {
    Curve focal_length = 50.0_mm;
    double sensor_width = 36.0_mm;
    Curve f_stop = 3.5;
    Curve distance = 310.0_mm;
    std::optional<Curve> focus;
};

void describe(Schema& schema, CameraSettings& camera);

/// A grid of square pixels over ray slopes (x / z, y / z), centred on the axis. Pixel coordinates
/// run right and down from its corner, so the first pixel's centre is (0.5, 0.5).
struct Raster {
    int width = 0;
    int height = 0;
    double step = 0;

    Vec2 slope_at(double x, double y) const {
        return Vec2(x - width / 2.0, height / 2.0 - y) * step;
    }
    Vec2 pixel_of(const Vec2& slope) const {
        return {width / 2.0 + slope.x() / step, height / 2.0 - slope.y() / step};
    }
    Vec2 half_extent() const { return Vec2(width, height) * step / 2; }
    /// Pixels `factor` times as large, over the same view and `margin` more of them all round.
    Raster coarser(double factor, int margin) const;
    uint64_t hash() const;
};

/// A thin lens that looks squarely through a flat pane, at one instant. The origin is on the
/// pane's outer face, with z pointing outdoors.
struct Camera {
    Raster raster;
    double distance = 0;
    double thickness = 0;
    double aperture_radius = 0;
    double focus = 0;  ///< In air, along the axis; it may be infinite.

    Camera(const CameraSettings& settings, double frame, int width, int height,
           double pane_thickness);

    /// The glass's refractive index: 1 where there is none.
    float pane_index() const;
    /// How far away the outer face seems.
    double apparent_distance() const;

    /// Where the ray from the lens's centre meets the outer face, over its slope.
    double reach(double slope_squared) const;
    Vec2 slope_towards(const Vec2& pane_point) const;

    /// Radii of the discs, in slope, over which the lens spreads a point of the world outside,
    /// and a point on the outer face.
    double background_blur() const { return aperture_radius / focus; }
    double pane_blur() const;
    /// The half-angle, as a slope, of the rays that pass through one point on the outer face.
    double cone() const { return aperture_radius / apparent_distance(); }
};

}  // namespace rainshot
