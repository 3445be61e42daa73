#pragma once

#include "base/params/parameter.h"
#include "job/shot/shot.h"

// Turns what the user does on the picture into `key.path=VALUE` assignments.
namespace rainshot {

/// Adds a hero drop that lands at `frame`, under the given pixel of the shot. None if that pixel
/// is beyond the pane's horizon.
std::optional<std::string> hero_at(const Shot& shot, int frame, const Vec2& pixel);

/// Adds a point to the last hero's path. If it had no release, it lets go at `frame`.
std::vector<std::string> waypoint_at(const Shot& shot, int frame, const Vec2& pixel);

struct CameraMove {
    Vec2 orbit = Vec2::Zero();  ///< Radians to the right of, and above, the point looked at.
    double dolly = 0;           ///< Each unit halves the distance to that point.
    /// Moves the camera and the point right, up and ahead, by fractions of their distance.
    Eigen::Vector3d shift = Eigen::Vector3d::Zero();
};

/// For the camera before the pane, which has no `shift`. `parameters` is a snapshot of the shot.
std::vector<std::string> camera_assignments(const std::vector<Parameter>& parameters, int frame,
                                            const CameraMove& move);
std::vector<std::string> camera_assignments(const std::vector<Parameter>& parameters,
                                            const SceneCameraSettings& camera, int frame,
                                            const CameraMove& move);

}  // namespace rainshot
