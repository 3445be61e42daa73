#include "light/optics/motion_blur.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/optics/motion_blur.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "base/simd/bilinear-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Averages `taps` points that are spread evenly over `fraction` of each pixel's streak. Only the
/// first pass moves to the streak's middle.
void streak_row(const Image& from, const Raster& raster, const Flow& flow, int taps, float fraction,
                bool first, int y, Image& to) {
    const auto streak = [&](int x) {
        const Vec2 slope = raster.slope_at(x + 0.5, y + 0.5);
        const Vec2 start = raster.pixel_of(Flow::apply(flow.opening, slope));
        const Vec2 end = raster.pixel_of(Flow::apply(flow.closing, slope));
        const Vec2 middle = first ? Vec2((start + end) / 2) : Vec2(x + 0.5, y + 0.5);
        return Eigen::Array4f(middle.x(), middle.y(), end.x() - start.x(), end.y() - start.y());
    };
    // Across a tile, the flow is as good as linear.
    Eigen::Array4f left = streak(0);
    for (int tile = 0; tile < raster.width; tile += tile_size) {
        const Eigen::Array4f right = streak(tile + tile_size);
        for (int x = 0; x < tile_size; x += lanes) {
            const V t = counting_from<V>(x) * (1.0F / tile_size);
            const auto at = [&](int i)
                                HWY_ATTR { return lerp(splat<V>(left[i]), splat<V>(right[i]), t); };
            std::array<V, 3> sums{splat<V>(0), splat<V>(0), splat<V>(0)};
            for (int tap = 0; tap < taps; ++tap) {
                const float along = fraction * ((tap + 0.5F) / taps - 0.5F);
                const Bilinear lookup(at(0) + at(2) * along, at(1) + at(3) * along, raster.width,
                                      raster.height, from[0].stride());
                for (int c = 0; c < 3; ++c) sums[c] = sums[c] + lookup.of(from[c].row(0));
            }
            for (int c = 0; c < 3; ++c)
                hn::Store(sums[c] * (1.0F / taps), Wide(), to[c].row(y) + tile + x);
        }
        left = right;
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(streak_row);

// Each pass fills the gaps between the taps of the last, so the cost grows as the logarithm of the
// length.
Image motion_blurred(Image image, const Raster& raster, const Flow& flow) {
    const double length = std::min<double>(flow.longest(raster) / raster.step, 4 * raster.width);
    Image other = Image::unfilled(raster.width, raster.height);
    for (double fraction = 1; fraction == 1 || length * fraction > 1;) {
        const int taps = std::clamp(static_cast<int>(std::ceil(length * fraction)), 2, 4);
        tbb::parallel_for(0, raster.height, [&](int y) {
            HWY_DYNAMIC_DISPATCH(streak_row)(image, raster, flow, taps,
                                             static_cast<float>(fraction), fraction == 1, y, other);
        });
        std::swap(image, other);
        fraction /= taps;
    }
    return image;
}

}  // namespace rainshot
#endif
