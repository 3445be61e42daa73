#if defined(RAINSHOT_RENDER_DEFOCUS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_DEFOCUS_INL_H
#undef RAINSHOT_RENDER_DEFOCUS_INL_H
#else
#define RAINSHOT_RENDER_DEFOCUS_INL_H
#endif

#include "base/simd/wide-inl.h"
#include "light/render/fast/defocus.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// `Defocus::radius` for a vector of a raster's pixels, from (x, y) rightwards.
HWY_INLINE V radii_from(const Defocus& defocus, const Raster& raster, int x, int y) {
    const double first = defocus.centre() +
                         defocus.gradient().dot(raster.slope_at(x - x % tile_size + 0.5, y + 0.5));
    const auto rate = static_cast<float>(defocus.gradient().x() * raster.step);
    return at_least(counting_from<V>(x % tile_size) * rate + static_cast<float>(first),
                    static_cast<float>(defocus.at_horizon()));
}

/// The weights of all the levels add up to 1.
HWY_INLINE V weight_of(const Defocus& defocus, int level, V radius) {
    const V size = hn::Abs(radius);
    V lens = splat<V>(0);
    if (const auto& [strength, onset, bounds] = defocus.close_up(); strength > 0) {
        lens = strength * smooth_ramp(0, onset, size) * smooth_ramp(bounds[0], bounds[1], radius) *
               smooth_ramp(bounds[3], bounds[2], radius);
    }
    if (level == Defocus::lens_level) return lens;
    const auto beyond = [&](int finer) HWY_ATTR {
        const float widest = Defocus::widest_radius(finer);
        return smooth_ramp(Defocus::fade_start * widest, widest, size);
    };
    return (1 - lens) * ((level == 0 ? splat<V>(1) : beyond(level - 1)) - beyond(level));
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
