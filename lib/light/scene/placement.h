#pragma once

#include <Eigen/Geometry>

#include "light/scene/curve_sampler.h"

namespace rainshot::scene {

/// Returns a look-at basis whose columns point right, up and backwards. If `up` is parallel to the
/// aim, Z or else Y is used instead.
Eigen::Matrix3d frame_towards(const Eigen::Vector3d& aim, const Eigen::Vector3d& up);

/// Takes X to the edge a-c, Y to the normal and Z to the edge a-b. It is singular if the triangle
/// has no area.
Eigen::Matrix3d triangle_frame(const ObjectSettings& triangle);

/// Returns the object-to-world transform of the object's unit shape. Unit shapes span -1..1; flat
/// ones lie in y = 0, and the triangle has its corners at the origin, Z and X.
Eigen::Affine3d placement(const ObjectSettings& object, CurveSampler& at);

}  // namespace rainshot::scene
