#pragma once

#include <vector>

#include "water/simulation/water.h"

namespace rainshot {

/// A raindrop in the air, in the axes of the box that holds it.
struct FallingDrop {
    Vec3f position;
    Vec3f velocity;
    float diameter;
    float presence;  ///< It rises from 0 as the drop appears, and falls as it goes.
};

/// Finer rain is too faint to see drop by drop, and is part of the haze.
inline constexpr double least_falling_diameter = 1.0_mm;

/// The rain in a box from -size / 2 to size / 2. It has the rate and the wind that wet the glass.
/// `to_box` takes a direction from the pane's axes to the box's.
std::vector<FallingDrop> falling_drops(const WaterSetup& setup, double time,
                                       const std::optional<CyclicInterval>& loop,
                                       const Eigen::Vector3d& size, const Eigen::Matrix3d& to_box);

}  // namespace rainshot
