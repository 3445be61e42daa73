#pragma once

#include "light/optics/aperture.h"
#include "light/scene/curve_sampler.h"
#include "light/scene/tracer.h"

namespace rainshot::scene {

/// The camera at one instant, for one size of picture.
struct ThinLens {
    ThinLens(const SceneCameraSettings& camera, const SceneRequest& request, CurveSampler& at);

    /// The next point of an even spread over the opening, in the scene's units. `place` is the
    /// spread's state, in the unit square.
    Vec2f next_point(Vec2& place, const Vec2& pixel) const;

    SceneProjection projection;
    Vec3f position;
    Eigen::Matrix3f axes;  ///< Right, up and backwards.
    Vec2 middle;           ///< Of the picture, in pixels.
    Vec2f step;            ///< A pixel's width and height: slopes, or an equirect's angles.
    float near_clip = 0;
    float radius = 0;
    float focus = 1;
    Aperture aperture;
};

}  // namespace rainshot::scene
