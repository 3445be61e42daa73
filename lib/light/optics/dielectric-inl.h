// Snell and Fresnel, for both tracers. Directions and normals are unit vectors.
#if defined(RAINSHOT_OPTICS_DIELECTRIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_OPTICS_DIELECTRIC_INL_H
#undef RAINSHOT_OPTICS_DIELECTRIC_INL_H
#else
#define RAINSHOT_OPTICS_DIELECTRIC_INL_H
#endif

#include "base/simd/lanes-inl.h"
#include "light/optics/ior.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

template <class V>
struct Crossing {
    V reflectance, cos_i, cos_t;
};

/// Snell's law and unpolarised Fresnel reflectance; `eta` is n(far side) / n(near side).
/// Past the critical angle cos_t clamps to 0, so reflectance is 1 without a branch.
template <Lanes V>
HWY_INLINE Crossing<V> cross_interface(V cos_i, float eta) {
    cos_i = at_least(cos_i, 1e-4F);  // Exactly grazing would divide 0 by 0.
    const V cos_t = safe_sqrt(1 - (1 - squared(cos_i)) * (1 / (eta * eta)));
    const V below_s = cos_i + eta * cos_t;
    const V below_p = eta * cos_i + cos_t;
    const V r_s = (cos_i - eta * cos_t) * below_p;
    const V r_p = (eta * cos_i - cos_t) * below_s;
    return {0.5F * (squared(r_s) + squared(r_p)) / squared(below_s * below_p), cos_i, cos_t};
}

/// `normal` points the way that the ray is going.
template <Lanes V>
HWY_INLINE Vec3<V> refracted(const Vec3<V>& direction, const Vec3<V>& normal,
                             const Crossing<V>& crossing, float eta) {
    return mul_add(direction * splat<V>(1 / eta), normal,
                   crossing.cos_t - crossing.cos_i * (1 / eta));
}

template <Lanes V>
HWY_INLINE Vec3<V> reflected(const Vec3<V>& direction, const Vec3<V>& normal,
                             const Crossing<V>& crossing) {
    return mul_add(direction, normal, -2 * crossing.cos_i);
}

/// Where a ray goes, beyond flat faces, in a medium of this IOR.
template <Lanes V>
HWY_INLINE Vec3<V> direction_in(float ior, const Vec3<V>& in_air) {
    const V x = in_air.x * (1 / ior);
    const V y = in_air.y * (1 / ior);
    return {x, y, hn::Sqrt(1 - hn::MulAdd(x, x, y * y))};
}

/// The fraction of the light that passes from air, through a pane, into the water on it.
template <Lanes V>
HWY_INLINE V entering_water(V cos_i, float pane_ior, float ior) {
    const Crossing<V> inner = cross_interface(cos_i, pane_ior);
    const Crossing<V> outer = cross_interface(inner.cos_t, ior / pane_ior);
    return (1 - inner.reflectance) * (1 - outer.reflectance);
}

/// What a flat sheet in air lets through, summed over all its inner reflections.
template <Lanes V>
HWY_INLINE V sheet_transmittance(V cos_i, float ior) {
    const V reflectance = cross_interface(cos_i, ior).reflectance;
    return (1 - reflectance) / (1 + reflectance);
}

/// How a refracting sphere from water to air spreads a beam, along and across the plane of
/// incidence.
template <class V>
struct Spread {
    V radial, tangential;
};

/// The ray differential: the change in the exit direction for a unit step along the pane.
template <Lanes V>
HWY_INLINE Spread<V> bending(const Crossing<V>& crossing, V curvature) {
    const V power = (water_ior * crossing.cos_i - crossing.cos_t) * curvature;
    return {power / (crossing.cos_i * at_least(crossing.cos_t, 0.05F)), power};
}

/// How much the surface widens the ray cone from the lens, whose rays meet `depth` short of it.
template <Lanes V>
HWY_INLINE Spread<V> cone_scale(const Crossing<V>& crossing, const Spread<V>& bend, V depth) {
    const V reduced = depth * (1 / water_ior);
    return {crossing.cos_i / at_least(crossing.cos_t, 0.05F) - bend.radial * reduced,
            1 - bend.tangential * reduced};
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
