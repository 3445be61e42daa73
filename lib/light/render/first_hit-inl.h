#if defined(RAINSHOT_RENDER_FIRST_HIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_FIRST_HIT_INL_H
#undef RAINSHOT_RENDER_FIRST_HIT_INL_H
#else
#define RAINSHOT_RENDER_FIRST_HIT_INL_H
#endif

#include "light/optics/dielectric-inl.h"
#include "light/render/tile_place-inl.h"
#include "water/surface/field-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Where rays first meet the water's surface, in the middle of the exposure. A ray that misses it
/// has the values of the glass.
struct FirstHit {
    Mask from_inside;  ///< It went from the glass into the water.
    Mask from_air;     ///< It left dry glass at a slant, and met a drop's flank.
    Vec3<V> normal;
    V height, velocity_x, velocity_y;

    HWY_INLINE Mask wet() const { return hn::Or(from_inside, from_air); }
};

HWY_INLINE FirstHit first_hit(const PaneRay& ray, const Groups& groups) {
    constexpr int steps = 4;
    const V zero = splat<V>(0);
    FirstHit hit{zero > 0, zero > 0, {zero, zero, splat<V>(1)}, zero, zero, zero};
    const Vec3<V> in_water = direction_in(water_ior, ray.in_air);
    V nearest = splat<V>(1);

    for (size_t i = groups.size(); i-- > 0;) {
        const Group group = groups[i];
        Field<V> field = field_of(group, ray.point, zero);
        const auto can_enter = [&]() HWY_ATTR {
            return field.depth + rise_along(field, ray.in_air) > 0;
        };
        const Mask inside = field.depth > 0;
        const Mask aimed = can_enter();
        if (hn::AllFalse(Wide(), aimed)) continue;

        const Vec3<V> direction = select(inside, in_water, ray.in_air);
        Vec3<V> point = ray.point;
        for (int step = 0; step < steps; ++step) {
            point = mul_add(point, direction,
                            hn::IfThenElse(inside, step_to_surface(field, direction),
                                           step_into(field, direction)));
            field = field_of(group, point, zero);
        }
        // Heights rise along a ray, so the lowest flank is the first.
        const Mask flank = hn::AndNot(
            hn::Or(inside, hit.from_inside),
            hn::And(hn::And(aimed, can_enter()), hn::And(point.z > 0, point.z < nearest)));
        const Mask meets = hn::Or(inside, flank);
        const auto velocity = [&](int axis) HWY_ATTR {
            return of_owner(group, select(inside, ray.point, point),
                            [&](const Primitive& primitive) { return primitive.velocity[axis]; });
        };
        nearest = hn::IfThenElse(flank, point.z, nearest);
        hit = {hn::Or(hit.from_inside, inside),
               hn::AndNot(inside, hn::Or(hit.from_air, flank)),
               select(meets, outward_normal(field), hit.normal),
               hn::IfThenElse(meets, at_least(point.z, 0), hit.height),
               hn::IfThenElse(meets, velocity(0), hit.velocity_x),
               hn::IfThenElse(meets, velocity(1), hit.velocity_y)};
    }
    return hit;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
