#include "light/render/post/streak.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/post/streak.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void add_streak(const Streak& streak, int top, int bottom, Plane& plane) {
    const auto [middle, along, length, half_width, opacity] = streak;
    const float end = (length + half_width) / 2;
    // Each pair of its sides crosses a row about `shift` x for each step down, give or take `half`.
    const Eigen::Array2f slopes(-along.y(), along.x());
    const Eigen::Array2f per_slope = 1 / (slopes.abs() > 1e-6F).select(slopes, 1e-6F);
    const Eigen::Array2f shift = -along.array() * per_slope;
    const Eigen::Array2f half = Eigen::Array2f(half_width, end) * per_slope.abs();
    const Vec2f scaled = along / half_width;
    const auto width = static_cast<float>(plane.width());
    for (int y = top; y < bottom; ++y) {
        const float down = y + 0.5F - middle.y();
        const float low = std::max(middle.x() + (shift * down - half).maxCoeff(), 0.0F);
        const float high = std::min(middle.x() + (shift * down + half).minCoeff(), width);
        if (low >= high) continue;
        float* row = plane.row(y);
        for (int x = static_cast<int>(low) / lanes * lanes; x < high; x += lanes) {
            const V right = counting_from<V>(x) + (0.5F - middle.x());
            const V aside = hn::Abs(scaled.x() * down - scaled.y() * right);
            const V ahead = hn::Abs(scaled.x() * right + scaled.y() * down);
            const V hidden =
                at_least(1 - aside, 0) * at_most(at_least(end / half_width - ahead, 0), 1);
            hn::Store(hn::Load(Wide(), row + x) + hidden * opacity, Wide(), row + x);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(add_streak);

void Streak::add_to(Plane& plane, int top, int bottom) const {
    HWY_DYNAMIC_DISPATCH(add_streak)(*this, top, bottom, plane);
}

}  // namespace rainshot
#endif
