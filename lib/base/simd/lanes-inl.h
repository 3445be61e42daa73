// Arithmetic on SIMD lanes that reads like arithmetic on floats. One lane is the scalar case.
// Like every -inl.h, this is included once for each of Highway's targets.
#if defined(RAINSHOT_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SIMD_LANES_INL_H
#undef RAINSHOT_SIMD_LANES_INL_H
#else
#define RAINSHOT_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

/// HWY_INLINE for a lambda, whose vectors would otherwise go through memory.
#define RAINSHOT_INLINE __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
concept Lanes = requires { typename hn::DFromV<V>; };

/// The widest vector that a tile's row is a whole number of, and a single lane.
using Wide = hn::CappedTag<float, 16>;
using Single = hn::CappedTag<float, 1>;

// clang-format off
template <Lanes V> HWY_INLINE V splat(float x) { return hn::Set(hn::DFromV<V>(), x); }
template <Lanes V> HWY_INLINE V operator+(V a, float b) { return a + splat<V>(b); }
template <Lanes V> HWY_INLINE V operator+(float a, V b) { return splat<V>(a) + b; }
template <Lanes V> HWY_INLINE V operator-(V a, float b) { return a - splat<V>(b); }
template <Lanes V> HWY_INLINE V operator-(float a, V b) { return splat<V>(a) - b; }
template <Lanes V> HWY_INLINE V operator-(V a) { return hn::Neg(a); }
template <Lanes V> HWY_INLINE V operator*(V a, float b) { return a * splat<V>(b); }
template <Lanes V> HWY_INLINE V operator*(float a, V b) { return splat<V>(a) * b; }
template <Lanes V> HWY_INLINE V operator/(float a, V b) { return splat<V>(a) / b; }
template <Lanes V> HWY_INLINE auto operator<(V a, float b) { return a < splat<V>(b); }
template <Lanes V> HWY_INLINE auto operator>(V a, float b) { return a > splat<V>(b); }
template <Lanes V> HWY_INLINE V squared(V a) { return a * a; }
template <Lanes V> HWY_INLINE V at_least(V a, float low) { return hn::Max(a, splat<V>(low)); }
template <Lanes V> HWY_INLINE V at_most(V a, float high) { return hn::Min(a, splat<V>(high)); }
template <Lanes V> HWY_INLINE V safe_sqrt(V a) { return hn::Sqrt(at_least(a, 0)); }
template <Lanes V> HWY_INLINE V lerp(V a, V b, V t) { return hn::MulAdd(b - a, t, a); }
// clang-format on

/// Smoothstep: it rises from 0 at `from` to 1 at `to`, and is level at both.
template <Lanes V>
HWY_INLINE V smooth_ramp(float from, float to, V value) {
    const V t = at_most(at_least((value - from) * (1 / (to - from)), 0), 1);
    return squared(t) * (3 - 2 * t);
}

/// `first`, `first + 1` and so on. Highway's Iota goes through memory unless it starts at a
/// constant.
template <Lanes V>
HWY_INLINE V counting_from(float first) {
    return hn::Iota(hn::DFromV<V>(), 0) + first;
}

/// Stirs the bits of `values` into the unsigned words of `hash`.
template <Lanes Words, Lanes V>
HWY_INLINE Words stirred(Words hash, V values) {
    const hn::DFromV<Words> d;
    hash = (hash + hn::BitCast(d, values)) * hn::Set(d, 0x9e3779b1U);
    return hn::Xor(hash, hn::ShiftRight<15>(hash));
}

template <class V>
struct Vec3 {
    V x, y, z;
};

template <Lanes V>
HWY_INLINE Vec3<V> operator*(const Vec3<V>& a, V scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}

/// a + b * scale.
template <Lanes V>
HWY_INLINE Vec3<V> mul_add(const Vec3<V>& a, const Vec3<V>& b, V scale) {
    return {hn::MulAdd(b.x, scale, a.x), hn::MulAdd(b.y, scale, a.y), hn::MulAdd(b.z, scale, a.z)};
}

template <Lanes V>
HWY_INLINE V dot(const Vec3<V>& a, const Vec3<V>& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

template <Lanes V>
HWY_INLINE Vec3<V> normalised(const Vec3<V>& a) {
    return a * (1 / hn::Sqrt(dot(a, a) + 1e-30F));
}

template <Lanes V, class Mask>
HWY_INLINE Vec3<V> select(Mask mask, const Vec3<V>& yes, const Vec3<V>& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
