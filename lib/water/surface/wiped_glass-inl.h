#if defined(RAINSHOT_SURFACE_WIPED_GLASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_WIPED_GLASS_INL_H
#undef RAINSHOT_SURFACE_WIPED_GLASS_INL_H
#else
#define RAINSHOT_SURFACE_WIPED_GLASS_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include "base/simd/lanes-inl.h"
#include "water/simulation/wiped_glass.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// It is 1 just behind a blade, and falls smoothly to 0 as the glass recovers.
template <Lanes V>
HWY_INLINE V wiped_at(const WipedGlass& glass, V x, V y) {
    const hn::DFromV<V> d;
    constexpr auto edge = static_cast<float>(Wiper::half_width);
    V clear = splat<V>(0);
    for (const WipedGlass::Sector& sector : glass.sectors()) {
        const V arm_x = x - sector.pivot.x();
        const V arm_y = y - sector.pivot.y();
        const V radius = at_least(hn::Sqrt(squared(arm_x) + squared(arm_y)), 1e-6F);
        const V between_ends = hn::Min(radius - sector.heel, sector.tip - radius);
        if (hn::AllFalse(d, between_ends > -edge)) continue;

        const V cosine = (arm_x * sector.middle.x() + arm_y * sector.middle.y()) / radius;
        const V off_middle = hn::Acos(d, at_most(at_least(cosine, -1), 1));
        const V inside = hn::Min(between_ends, radius * (sector.half_sweep - off_middle));
        const V angle =
            hn::CopySign(off_middle, arm_x * sector.onward.x() + arm_y * sector.onward.y()) +
            sector.half_sweep;
        const std::span<const float> ages = sector.ages.table();
        // In this order, a NaN comes out as 0 and cannot index outside the table.
        const V entry = at_most(hn::IfThenElseZero(angle > 0, angle * sector.ages.per_angle()),
                                static_cast<float>(ages.size() - 1));
        const V age = hn::GatherIndex(d, ages.data(), hn::NearestInt(entry));
        clear = hn::Max(clear, smooth_ramp(-edge, edge, inside) *
                                   (1 - smooth_ramp(0, glass.recovery_time(), age)));
    }
    return clear;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
