#pragma once

#include "job/shot/shot.h"

// Turns what the user does on the picture into `key.path=VALUE` assignments.
namespace rainshot {

/// A hero that is there at `frame`, under a pixel of the shot.
std::string hero_at(const Shot& shot, int frame, const Vec2& pixel);

struct CameraMove {
    Vec2 orbit = Vec2::Zero();  ///< Radians to the right of, and above, the point looked at.
    double approach = 0;        ///< Towards that point, in halvings of its distance.
    /// Of the camera and the point: right, up and ahead, as shares of the distance.
    Eigen::Vector3d shift = Eigen::Vector3d::Zero();
};

std::vector<std::string> moved(const SceneCameraSettings& camera, int frame,
                               const CameraMove& move);

}  // namespace rainshot
