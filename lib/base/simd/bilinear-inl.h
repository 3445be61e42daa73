#if defined(RAINSHOT_SIMD_BILINEAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SIMD_BILINEAR_INL_H
#undef RAINSHOT_SIMD_BILINEAR_INL_H
#else
#define RAINSHOT_SIMD_BILINEAR_INL_H
#endif

#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Bilinear lookups at a vector of places in grids of one size, which is at least 2 by 2. The
/// first value lies at (0.5, 0.5), and the edges are continued.
class Bilinear {
public:
    HWY_INLINE Bilinear(V x, V y, int width, int height, ptrdiff_t stride) : stride_(stride) {
        // In this order, a NaN comes out as 0 and cannot index outside the grid.
        const auto within = [](V place, int size) HWY_ATTR {
            return at_most(hn::IfThenElseZero(place > 0.5F, place - 0.5F),
                           static_cast<float>(size - 1));
        };
        x = within(x, width);
        y = within(y, height);
        const V column = at_most(hn::Floor(x), static_cast<float>(width - 2));
        const V row = at_most(hn::Floor(y), static_cast<float>(height - 2));
        index_ = hn::ConvertTo(Ints(), row) * hn::Set(Ints(), static_cast<int32_t>(stride)) +
                 hn::ConvertTo(Ints(), column);
        across_ = x - column;
        down_ = y - row;
    }

    HWY_INLINE V of(const float* values) const {
        const auto row = [&](const float* start) HWY_ATTR {
            return lerp(hn::GatherIndex(Wide(), start, index_),
                        hn::GatherIndex(Wide(), start + 1, index_), across_);
        };
        return lerp(row(values), row(values + stride_), down_);
    }

private:
    hn::Vec<Ints> index_;
    V across_, down_;
    ptrdiff_t stride_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
