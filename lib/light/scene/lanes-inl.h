// Points and colours in SIMD lanes, one ray to a lane.
#if defined(RAINSHOT_SCENE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_LANES_INL_H
#undef RAINSHOT_SCENE_LANES_INL_H
#else
#define RAINSHOT_SCENE_LANES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <bit>

#include "base/simd/ray_queue-inl.h"
#include "light/scene/evaluated_scene.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

using namespace rainshot::HWY_NAMESPACE;
using rainshot::HWY_NAMESPACE::operator+;
using rainshot::HWY_NAMESPACE::operator-;
using rainshot::HWY_NAMESPACE::operator*;

/// A point, a direction or a colour.
using V3 = Vec3<V>;

/// It stands for infinity, but stays finite so that multiplying it by 0 gives no NaN.
inline constexpr float far_away = 1e30F;

struct RayPacket {
    V3 origin, direction;
};

// clang-format off
HWY_INLINE V all(float value) { return splat<V>(value); }
HWY_INLINE V3 grey(V value) { return {value, value, value}; }
template <class Three> HWY_INLINE V3 all3(const Three& v) { return {all(v[0]), all(v[1]), all(v[2])}; }
HWY_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(const V3& a, const V3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE V3 least(const V3& a, const V3& b) { return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)}; }
HWY_INLINE V3 most(const V3& a, const V3& b) { return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)}; }
HWY_INLINE V3 magnitudes(const V3& a) { return {hn::Abs(a.x), hn::Abs(a.y), hn::Abs(a.z)}; }
HWY_INLINE V largest(const V3& a) { return hn::Max(a.x, hn::Max(a.y, a.z)); }
HWY_INLINE V smallest(const V3& a) { return hn::Min(a.x, hn::Min(a.y, a.z)); }
HWY_INLINE V sign_of(V a) { return hn::CopySign(all(1), a); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Wide(), mask); }
HWY_INLINE void set_where(Mask mask, V& target, V value) { target = hn::IfThenElse(mask, value, target); }
HWY_INLINE void set_where(Mask mask, V3& target, const V3& value) { target = select(mask, value, target); }
// clang-format on

HWY_INLINE V3 transformed(const auto& matrix, const V3& v) {
    return {dot(all3(matrix.row(0)), v), dot(all3(matrix.row(1)), v), dot(all3(matrix.row(2)), v)};
}

/// It never falls below e^-40, so that no later product is a slow denormal.
HWY_INLINE V power(V base, V exponent) {
    return hn::Exp(Wide(), at_least(exponent * hn::Log(Wide(), at_least(base, 1e-30F)), -40));
}

/// Lanes in memory, for work that is done one ray at a time.
struct LaneArray {
    HWY_INLINE explicit LaneArray(V v) { hn::Store(v, Wide(), values.data()); }
    HWY_INLINE V load() const { return hn::Load(Wide(), values.data()); }
    float& operator[](int lane) { return values[lane]; }
    float operator[](int lane) const { return values[lane]; }

    HWY_ALIGN_MAX std::array<float, lanes> values;
};

struct LaneArray3 {
    HWY_INLINE explicit LaneArray3(const V3& v) : x(v.x), y(v.y), z(v.z) {}
    HWY_INLINE V3 load() const { return {x.load(), y.load(), z.load()}; }
    Vec3f operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(int lane, const Vec3f& v) {
        x[lane] = v.x();
        y[lane] = v.y();
        z[lane] = v.z();
    }

    LaneArray x, y, z;
};

HWY_INLINE void each_lane(Mask mask, const auto& visit) {
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(Wide(), mask, bytes.data());
    for (unsigned bits = bytes[0] + 256U * bytes[1]; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
