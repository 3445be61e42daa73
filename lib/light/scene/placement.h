#pragma once

#include <Eigen/Geometry>

#include "light/scene/curve_sampler.h"

namespace rainshot::scene {

/// Right, up and backwards, as columns. An `up` along the aim gives way to Z, or else to Y.
Eigen::Matrix3d frame_towards(const Eigen::Vector3d& aim, const Eigen::Vector3d& up);

/// Takes X to the edge a-c, Y to the normal and Z to the edge a-b. Singular without an area.
Eigen::Matrix3d triangle_frame(const ObjectSettings& triangle);

/// From the object's unit shape to the scene. Unit shapes span -1..1; flat ones lie in y = 0, and
/// the triangle has its corners at the origin, Z and X.
Eigen::Affine3d placement(const ObjectSettings& object, CurveSampler& at);

}  // namespace rainshot::scene
