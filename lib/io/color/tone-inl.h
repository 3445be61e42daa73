// Linear light to display values in 0..1, and the dither that goes with quantising them.
#if defined(RAINSHOT_COLOR_TONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_COLOR_TONE_INL_H
#undef RAINSHOT_COLOR_TONE_INL_H
#else
#define RAINSHOT_COLOR_TONE_INL_H
#endif

#include <hwy/highway.h>

#include "base/image/transfer.h"
#include "io/color/display_transform.h"
#include "io/color/dither.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE::tone {

namespace hn = hwy::HWY_NAMESPACE;

/// No wider than a tile, so that a row's padding covers the last vector.
using Lanes = hn::CappedTag<float, tile_size>;
using Floats = hn::Vec<Lanes>;

struct Colours {
    Floats red, green, blue;
};

HWY_INLINE Floats all(float value) {
    return hn::Set(Lanes(), value);
}

/// The Rec.709 weighted sum: luminance of light, or luma of display values.
inline constexpr float red_weight = 0.2126F;
inline constexpr float blue_weight = 0.0722F;

HWY_INLINE Floats luma_of(const Colours& colour) {
    // Written about green so that a grey gives exactly itself.
    return hn::MulAdd(all(red_weight), colour.red - colour.green,
                      hn::MulAdd(all(blue_weight), colour.blue - colour.green, colour.green));
}

/// Fits any light into 0..1. Nothing changes while the strongest channel is below the knee. Above
/// it that channel follows a hyperbola that leaves with slope 1 and tends to 1, and the others
/// are scaled with it, which keeps hue and saturation. The colour then fades to white by the
/// luminance of its excess, so a red or blue lamp needs more light to whiten than a pale sky.
HWY_INLINE Colours rolled_off(const Colours& light) {
    constexpr float knee = 0.5F;
    constexpr float half_white = 5;  // The excess luminance at which half the colour is gone.
    const Floats peak = hn::Max(hn::Max(light.red, light.green), hn::Max(light.blue, all(knee)));
    const Floats excess = peak - all(knee);
    const Floats top = all(knee) + all(1 - knee) * excess / (excess + all(1 - knee));
    const Floats per_peak = all(1) / peak;
    const Floats glare = luma_of(light) * excess * per_peak;
    const Floats white = glare * glare / hn::MulAdd(glare, glare, all(half_white * half_white));
    const Floats scale = top * per_peak * (all(1) - white);
    const Floats lift = top * white;
    return {hn::MulAdd(light.red, scale, lift), hn::MulAdd(light.green, scale, lift),
            hn::MulAdd(light.blue, scale, lift)};
}

/// `srgb_encode` on 0..1, as a Chebyshev interpolant in the fourth root. Within 3e-6, which is a
/// fifth of a 16-bit step.
HWY_INLINE Floats srgb_encoded(Floats light) {
    const Floats root = hn::Sqrt(hn::Sqrt(light));
    Floats sum = hn::MulAdd(all(0.0617343075F), root, all(-0.294247637F));
    sum = hn::MulAdd(sum, root, all(0.621002284F));
    sum = hn::MulAdd(sum, root, all(-0.825280017F));
    sum = hn::MulAdd(sum, root, all(1.35457265F));
    sum = hn::MulAdd(sum, root, all(0.141958263F));
    sum = hn::MulAdd(sum, root, all(-0.0597390114F));
    return hn::IfThenElse(light > all(srgb_toe_end), sum, light * all(srgb_toe_slope));
}

/// NaN and negative values become 0.
HWY_INLINE Floats load_up_to(const float* values, float ceiling) {
    const Floats value = hn::LoadU(Lanes(), values);
    return hn::IfThenElseZero(value > all(0), hn::Min(value, all(ceiling)));
}

/// The display values of the pixels from x rightwards, in a row from StraightRows. A colour outside
/// Rec.709 loses its negative channels only here, after any view and before the roll-off.
HWY_INLINE Colours display_values(const RgbRow& row, int x, const DisplayTransform& transform) {
    const float ceiling = transform.roll_off && !transform.view ? 1e9F : 1;
    Colours light{load_up_to(row[0] + x, ceiling), load_up_to(row[1] + x, ceiling),
                  load_up_to(row[2] + x, ceiling)};
    if (transform.view) return light;
    if (transform.roll_off) light = rolled_off(light);
    return {srgb_encoded(light.red), srgb_encoded(light.green), srgb_encoded(light.blue)};
}

/// Offsets to add before rounding, from (x, y) rightwards. They stay short of half a step, so a
/// value that is already whole is not moved.
template <class D>
HWY_INLINE hn::Vec<D> dither(D d, int x, int y, const DisplayTransform& transform) {
    if (!transform.dither) return hn::Zero(d);
    const hn::RebindToUnsigned<D> words;
    // Iota is built in memory, lane by lane, unless it starts at a constant.
    const auto phase = hn::Iota(words, 0) * hn::Set(words, dither_step_x) +
                       hn::Set(words, x * dither_step_x + y * dither_step_y);
    return hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<D>(), phase)) *
           hn::Set(d, 0.98F * 0x1p-32F);
}

/// Rounds and saturates to `Sample`.
template <class Sample, class D>
HWY_INLINE auto quantised(D /*d*/, hn::Vec<D> value) {
    return hn::DemoteTo(hn::Rebind<Sample, D>(), hn::NearestInt(value));
}

}  // namespace rainshot::HWY_NAMESPACE::tone
HWY_AFTER_NAMESPACE();

#endif
