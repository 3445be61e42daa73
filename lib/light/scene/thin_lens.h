#pragma once

#include "light/optics/aperture.h"
#include "light/scene/curve_sampler.h"
#include "light/scene/tracer.h"

namespace rainshot::scene {

/// The scene's thin-lens camera at one instant, for one size of picture. Rays from all over its
/// aperture meet at `focus`, and elsewhere spread a point over its circle of confusion.
struct ThinLens {
    ThinLens(const SceneCameraSettings& camera, const SceneRequest& request, CurveSampler& at);

    /// Returns the next point on the aperture, in the scene's units, by rejection sampling of a
    /// low-discrepancy sequence. `place` is the sequence's state, in the unit square.
    Vec2f next_point(Vec2& place, const Vec2& pixel) const;

    SceneProjection projection;
    Vec3f position;
    Eigen::Matrix3f axes;  ///< Its columns point right, up and backwards.
    Vec2 middle;           ///< This is the picture's centre, in pixels.
    Vec2f step;            ///< A pixel's size is in slopes, or in radians for an equirect.
    float near_clip = 0;
    float radius = 0;
    float focus = 1;
    Aperture aperture;
};

}  // namespace rainshot::scene
