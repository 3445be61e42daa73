#if defined(RAINSHOT_SURFACE_FILM_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FILM_NOISE_INL_H
#undef RAINSHOT_SURFACE_FILM_NOISE_INL_H
#else
#define RAINSHOT_SURFACE_FILM_NOISE_INL_H
#endif

#include <array>

#include "base/simd/wide-inl.h"
#include "water/surface/film_pattern.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

using Words = hn::RebindToUnsigned<Wide>;
using Word = hn::Vec<Words>;

HWY_INLINE Word word(uint32_t value) {
    return hn::Set(Words(), value);
}

HWY_INLINE Word word_of(V whole) {
    return hn::BitCast(Words(), hn::ConvertTo(Ints(), whole));
}

/// Two random numbers in -1..1.
HWY_INLINE std::array<V, 2> random_pair(Word key) {
    key = hn::Xor(key, hn::ShiftRight<15>(key)) * word(0x85ebca6bU);
    key = hn::Xor(key, hn::ShiftRight<13>(key)) * word(0xc2b2ae35U);
    return {hn::ConvertTo(Wide(), hn::BitCast(Ints(), key)) * 0x1p-31F,
            hn::ConvertTo(Wide(), hn::BitCast(Ints(), hn::ShiftLeft<12>(key))) * 0x1p-31F};
}

/// A place in the flow.
struct Place {
    V across, down;
};

/// Gradient noise of deviation 1, with features of about this width and length. Its curvature is
/// continuous, since a jump would show in the picture.
inline V noise(const NoiseLayer& layer, const Place& place, float width, float length) {
    constexpr uint32_t per_column = 0x9e3779b1U;
    constexpr uint32_t per_row = 0x7feb352dU;
    const V x = place.across * (1 / width) + static_cast<float>(layer.key % 251) / 251;
    const V y =
        (place.down - layer.travel) * (1 / length) + static_cast<float>(layer.key % 241) / 241;
    const V column = hn::Floor(x);
    const V row = hn::Floor(y);
    const V u = x - column;
    const V v = y - row;
    const Word first =
        word_of(column) * word(per_column) + word_of(row) * word(per_row) + word(layer.key);
    const auto corner = [&](uint32_t i, uint32_t j) HWY_ATTR RAINSHOT_INLINE {
        const auto [slope_x, slope_y] = random_pair(first + word(i * per_column + j * per_row));
        return slope_x * (u - static_cast<float>(i)) + slope_y * (v - static_cast<float>(j));
    };
    const auto eased = [](V t) HWY_ATTR RAINSHOT_INLINE {
        return squared(t) * t * (10 + t * (6 * t - 15));
    };
    const V along = eased(u);
    return lerp(lerp(corner(0, 0), corner(1, 0), along), lerp(corner(0, 1), corner(1, 1), along),
                eased(v)) *
           (5.68F * layer.weight);
}

inline V noise(const DriftingNoise& layers, const Place& place, float width, float length) {
    return noise(layers[0], place, width, length) + noise(layers[1], place, width, length);
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
