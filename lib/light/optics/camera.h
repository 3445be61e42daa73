#pragma once

#include <cstdint>
#include <optional>

#include "base/core/curve.h"
#include "base/core/units.h"
#include "base/core/vector.h"
#include "base/image/image.h"
#include "light/optics/aperture.h"

namespace rainshot {

class Schema;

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
    Curve bloom = 0.0;
    Curve bloom_radius = 2 * unit::percent;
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
    double focus = 0;  ///< In air, along the axis; it may be infinite.
    double aperture_radius = 0;
    Aperture aperture;
    double bloom = 0;
    double bloom_radius = 0;  ///< In pixels.

    Camera(const CameraSettings& settings, double frame, int width, int height,
           double pane_thickness);

    /// The glass's refractive index: 1 where there is none.
    float pane_ior() const;
    double head_on_transmittance() const;
    /// How far away the outer face seems.
    double apparent_distance() const;

    /// Where the ray from the lens's centre meets the outer face, over its slope.
    double reach(double slope_squared) const;
    Vec2 pane_point(const Vec2& slope) const { return slope * reach(slope.squaredNorm()); }

    /// Radii of the discs, in slope, over which the lens spreads a point of the world outside,
    /// and a point on the outer face.
    double background_blur() const { return aperture_radius / focus; }
    double pane_blur() const { return std::abs(pane_shift()); }
    /// How far, in slope, a ray from the edge of the lens lands from the central one on the pane.
    double pane_shift() const { return cone() - background_blur(); }
    /// The half-angle, as a slope, of the rays that pass through one point on the outer face.
    double cone() const { return aperture_radius / apparent_distance(); }

    /// See Opening.
    Vec2 field_of(const Vec2& slope) const { return slope / raster.half_extent().norm(); }
    /// Of all but the bloom, which comes after the tracing.
    uint64_t hash() const;
};

}  // namespace rainshot
