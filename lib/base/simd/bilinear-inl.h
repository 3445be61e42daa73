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
        first_ = hn::GetLane(index_);
        const auto onward = index_ - hn::Set(Ints(), first_);
        const auto lane = hn::And(onward, hn::Set(Ints(), lanes - 1));
        close_ = hn::AllTrue(Ints(), onward == lane) && first_ + lanes < (height - 1) * stride;
        lane_ = lane;
        across_ = x - column;
        down_ = y - row;
    }

    HWY_INLINE V of(const float* values) const {
        const auto blend = [&](auto fetch) HWY_ATTR RAINSHOT_INLINE {
            return lerp(lerp(fetch(values), fetch(values + 1), across_),
                        lerp(fetch(values + stride_), fetch(values + stride_ + 1), across_), down_);
        };
        if (close_) {
            return blend([&](const float* start) HWY_ATTR {
                return hn::TableLookupLanes(hn::LoadU(Wide(), start + first_),
                                            hn::IndicesFromVec(Wide(), lane_));
            });
        }
        return blend([&](const float* start)
                         HWY_ATTR { return hn::GatherIndex(Wide(), start, index_); });
    }

private:
    hn::Vec<Ints> index_;
    /// Places that lie within a vector of the first need only a shuffle, and not a slow gather.
    bool close_;
    int first_;
    hn::Vec<Ints> lane_;
    V across_, down_;
    ptrdiff_t stride_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
