#include "io/stills/half.h"

#include "base/image/image.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/stills/half.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void convert_halves(const float* values, int count, uint16_t* halves) {
    using Lanes = hn::CappedTag<float, tile_size>;
    const Lanes d;
    const hn::Rebind<uint16_t, Lanes> words;
    const auto largest = hn::Set(d, 65504.0F);
    for (int x = 0; x < count; x += hn::Lanes(d)) {
        const auto value = hn::LoadU(d, values + x);
        const auto finite =
            hn::IfThenZeroElse(hn::IsNaN(value), hn::Clamp(value, hn::Neg(largest), largest));
        const auto half = hn::DemoteTo(hn::Rebind<hwy::float16_t, Lanes>(), finite);
        hn::StoreU(hn::BitCast(words, half), words, halves + x);
    }
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_halves);

}  // namespace

void to_halves(const float* values, int count, uint16_t* halves) {
    HWY_DYNAMIC_DISPATCH(convert_halves)(values, count, halves);
}

}  // namespace rainshot
#endif
