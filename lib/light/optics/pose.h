#pragma once

#include <Eigen/Geometry>
#include <algorithm>

#include "base/core/vector.h"

namespace rainshot {

/// Rolls clockwise, then pitches up, then yaws right, each about the pane's own axes.
inline Eigen::Matrix3d rotation_by(double yaw, double pitch, double roll = 0) {
    using Eigen::AngleAxisd;
    using Eigen::Vector3d;
    return AngleAxisd(yaw, Vector3d::UnitY()).toRotationMatrix() *
           AngleAxisd(-pitch, Vector3d::UnitX()).toRotationMatrix() *
           AngleAxisd(-roll, Vector3d::UnitZ()).toRotationMatrix();
}

/// Where a camera stands, in the pane's coordinates.
struct Pose {
    Eigen::Vector3d position = Eigen::Vector3d::Zero();  ///< Of the lens's centre.
    /// Its columns are the picture's right, the picture's up and the camera's axis. Those of a
    /// `FittedWindow` are not quite orthonormal, so the way back is the inverse, not the transpose.
    Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();

    /// Of the ray with this slope. It is scaled to advance by 1 along the camera's axis.
    Eigen::Vector3d direction(const Vec2& slope) const {
        return rotation * Eigen::Vector3d(slope.x(), slope.y(), 1);
    }

    /// Of the axis to the pane's normal, for estimates of scale. A window in a side wall has an
    /// axis that never meets the glass, so this goes no lower than the steepest free camera's.
    double facing() const { return std::max(rotation(2, 2), 0.25); }

    bool operator==(const Pose&) const = default;
};

}  // namespace rainshot
