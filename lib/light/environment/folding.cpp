#include "light/environment/folding.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/units.h"

namespace rainshot {
namespace {

/// `value` reflected back and forth into -limit..limit.
float folded(float value, float limit) {
    const float phase = (value + limit) / (4 * limit);
    return limit - std::abs((phase - std::floor(phase)) * 4 * limit - 2 * limit);
}

}  // namespace

Folding::Folding(Vec2f half_extent)
    : half_(std::move(half_extent)), half_angle_(std::atan(half_.x()), std::atan(half_.y())) {}

Folding::Folded Folding::operator()(const Vec3f& direction) const {
    if ((direction.head<2>().array().abs() <= half_.array() * direction.z()).all()) {
        return {direction.head<2>() / direction.z(), 0};
    }
    const float across =
        std::tan(folded(std::atan2(direction.x(), direction.z()), half_angle_.x()));
    const float level_length = std::max(Vec2f(direction.x(), direction.z()).norm(), 1e-6F);
    const float up = direction.y() / level_length * std::sqrt(1 + square(across));
    if (std::abs(up) <= half_.y()) return {{across, up}, 0};
    const float excess = std::atan(std::abs(up)) / half_angle_.y() - 1;
    return {{across, std::copysign(half_.y() * (1 - band * excess / (band + excess)), up)}, excess};
}

float Folding::sine_at(float excess) const {
    return std::sin(std::min((1 + excess) * half_angle_.y(), static_cast<float>(pi / 2)));
}

}  // namespace rainshot
