#include "light/render/fast/level_stack.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/level_stack.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "light/render/fast/defocus-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void add_weighted(const Defocus& defocus, int level, int left, int top,
                  std::span<const TilePlane> channels, std::span<TilePlane> sums) {
    for (int i = 0; i < tile_pixels; i += lanes) {
        const V weight = weight_of(
            defocus, level,
            radii_from(defocus, defocus.frame(), left + i % tile_size, top + i / tile_size));
        for (size_t c = 0; c < channels.size(); ++c) {
            hn::Store(hn::MulAdd(hn::Load(Wide(), &channels[c][i]), weight,
                                 hn::Load(Wide(), &sums[c][i])),
                      Wide(), &sums[c][i]);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(add_weighted);

void add_level(const Defocus& defocus, int level, int left, int top,
               std::span<const TilePlane> channels, std::span<TilePlane> sums) {
    HWY_DYNAMIC_DISPATCH(add_weighted)(defocus, level, left, top, channels, sums);
}

}  // namespace rainshot
#endif
