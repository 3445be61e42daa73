#if defined(RAINSHOT_SIMD_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SIMD_WIDE_INL_H
#undef RAINSHOT_SIMD_WIDE_INL_H
#else
#define RAINSHOT_SIMD_WIDE_INL_H
#endif

#include "base/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

// Short names for the widest vectors.
using V = hn::Vec<Wide>;
using Mask = hn::Mask<Wide>;
using Ints = hn::RebindToSigned<Wide>;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(Wide()));

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
