#include "light/environment/texture.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/environment/texture_run.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "base/simd/bilinear-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void add_bilinear_run(const Image& level, const std::array<Vec2f, 3>& places, float weight,
                      Image& sums, int left, int y) {
    const Vec2f span = places[2] - places[0];
    const Vec2f bow = 4 * (places[1] - places[0]) - 2 * span;
    for (int x = 0; x < tile_size; x += lanes) {
        const V t = counting_from<V>(x) * (1.0F / tile_size);
        const auto along = [&](int axis, int texels) HWY_ATTR {
            return (places[0][axis] + t * (span[axis] + (1 - t) * bow[axis])) * texels;
        };
        const Bilinear lookup(along(0, level.width()), along(1, level.height()), level.width(),
                              level.height(), level[0].stride());
        for (int c = 0; c < 3; ++c) {
            float* values = sums[c].row(y) + left + x;
            hn::Store(lookup.of(level[c].row(0)) * weight + hn::Load(Wide(), values), Wide(),
                      values);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(add_bilinear_run);

void Texture::add_run(const std::array<Vec2f, 3>& places, float level, float weight, Image& sums,
                      int left, int y) const {
    const auto finer = static_cast<size_t>(level);
    const float t = level - static_cast<float>(finer);
    for (const auto& [index, share] : {std::pair(finer, 1 - t), std::pair(finer + 1, t)}) {
        if (share == 0) continue;
        HWY_DYNAMIC_DISPATCH(add_bilinear_run)
        (levels_[std::min(index, levels_.size() - 1)], places, weight * share, sums, left, y);
    }
}

}  // namespace rainshot
#endif
