#pragma once

#include "base/core/vector.h"
#include "light/scene/settings.h"

namespace rainshot::scene {

/// Reads curves at one frame. It notes whether any of them ever changes, so that no second list
/// of a scene's curves is needed to tell whether it is animated.
class CurveSampler {
public:
    explicit CurveSampler(double frame) : frame_(frame) {}

    double operator()(const Curve& curve) {
        saw_change_ = saw_change_ || curve.lowest() != curve.highest();
        return curve.at(frame_);
    }
    Eigen::Vector3d operator()(const Curve3& curves) {
        return {(*this)(curves[0]), (*this)(curves[1]), (*this)(curves[2])};
    }
    float number(const Curve& curve) { return static_cast<float>((*this)(curve)); }
    Rgb colour(const Curve3& curves) { return (*this)(curves).cast<float>(); }

    bool saw_change() const { return saw_change_; }

private:
    double frame_;
    bool saw_change_ = false;
};

}  // namespace rainshot::scene
