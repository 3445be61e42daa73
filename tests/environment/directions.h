#pragma once

#include <cmath>

#include "light/environment/environment.h"

namespace rainshot {

inline Vec3f towards(double right, double up) {
    return Eigen::Vector3d(std::sin(right) * std::cos(up), std::sin(up),
                           std::cos(right) * std::cos(up))
        .cast<float>();
}

}  // namespace rainshot
