#if defined(RAINSHOT_SIMD_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SIMD_QUADS_INL_H
#undef RAINSHOT_SIMD_QUADS_INL_H
#else
#define RAINSHOT_SIMD_QUADS_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
/// The four floats at `values + offsets[i]` for i = 0, 4, 8 and so on, side by side.
template <class D>
HWY_INLINE hn::Vec<D> load_quads(D d, const float* values, const int32_t* offsets) {
    constexpr size_t count = hn::MaxLanes(d);
    if constexpr (count == 4) {
        return hn::Load(d, values + offsets[0]);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_quads(half, values, offsets + count / 2),
                           load_quads(half, values, offsets));
    }
}
#endif

/// Bilinear lookups in a grid whose nodes are four floats each, and whose rows are `stride` floats
/// apart. `first` is each lane's first float. Whole nodes cost less to load than sixteen gathers.
template <Lanes V, class Index>
HWY_INLINE std::array<V, 4> interpolate_quads(const float* grid, ptrdiff_t stride, Index first,
                                              V across, V up) {
    const hn::DFromV<V> d;
    constexpr size_t count = hn::MaxLanes(d);
    HWY_ALIGN_MAX std::array<int32_t, count> offsets;
    hn::Store(first, hn::DFromV<Index>(), offsets.data());
    const auto blend = [&](auto fetch, V x, V y) HWY_ATTR RAINSHOT_INLINE {
        return lerp(lerp(fetch(grid), fetch(grid + stride), y),
                    lerp(fetch(grid + 4), fetch(grid + stride + 4), y), x);
    };
    if constexpr (count == 1) {
        const auto part = [&](int i) HWY_ATTR {
            return blend([&](const float* node) HWY_ATTR { return splat<V>(node[offsets[0] + i]); },
                         across, up);
        };
        return {part(0), part(1), part(2), part(3)};
    } else {
#if HWY_TARGET != HWY_SCALAR
        // Each group of four lanes blends the nodes of one of them at a time, and is then
        // transposed.
        const auto nodes =
            [&]<int Lane>(std::integral_constant<int, Lane>) HWY_ATTR RAINSHOT_INLINE {
                return blend(
                    [&](const float* node)
                        HWY_ATTR RAINSHOT_INLINE { return load_quads(d, node, &offsets[Lane]); },
                    hn::Broadcast<Lane>(across), hn::Broadcast<Lane>(up));
            };
        const V a = nodes(std::integral_constant<int, 0>());
        const V b = nodes(std::integral_constant<int, 1>());
        const V c = nodes(std::integral_constant<int, 2>());
        const V e = nodes(std::integral_constant<int, 3>());
        const std::array low{hn::InterleaveLower(d, a, c), hn::InterleaveLower(d, b, e)};
        const std::array high{hn::InterleaveUpper(d, a, c), hn::InterleaveUpper(d, b, e)};
        return {hn::InterleaveLower(d, low[0], low[1]), hn::InterleaveUpper(d, low[0], low[1]),
                hn::InterleaveLower(d, high[0], high[1]), hn::InterleaveUpper(d, high[0], high[1])};
#endif
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
