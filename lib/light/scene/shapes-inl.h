// Ray intersections with the unit shapes of placement.h. A distance that is not above 0 is a miss.
#if defined(RAINSHOT_SCENE_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_SHAPES_INL_H
#undef RAINSHOT_SCENE_SHAPES_INL_H
#else
#define RAINSHOT_SCENE_SHAPES_INL_H
#endif

#include "light/scene/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

/// Flat shapes grow by this fraction, so that no ray slips between two that touch.
inline constexpr float overlap = 1e-5F;

/// The interval of a ray that is inside a shape. It is empty if it ends before it starts.
struct RayInterval {
    V start, end;

    HWY_INLINE RayInterval within(const RayInterval& other) const {
        return {hn::Max(start, other.start), hn::Min(end, other.end)};
    }
    HWY_INLINE V first_crossing() const {
        return hn::IfThenElseZero(start <= end, hn::IfThenElse(start > 0, start, end));
    }
};

/// The result is always finite, so that a ray along a slab never multiplies 0 by infinity.
HWY_INLINE V reciprocal(V x) {
    return 1 / hn::CopySign(at_least(hn::Abs(x), 1e-20F), x);
}

HWY_INLINE RayInterval through_slab(V origin, V direction) {
    const V inverse_direction = reciprocal(direction);
    const V low = (-1 - origin) * inverse_direction;
    const V high = (1 - origin) * inverse_direction;
    return {hn::Min(low, high), hn::Max(low, high)};
}

/// The roots are measured from the ray's closest approach, which avoids cancellation when the
/// sphere is small and far away.
HWY_INLINE RayInterval through_ball(const V3& origin, const V3& direction) {
    const V per_length2 = 1 / at_least(dot(direction, direction), 1e-30F);
    const V middle = -dot(origin, direction) * per_length2;
    const V3 nearest = mul_add(origin, direction, middle);
    const V room = 1 - dot(nearest, nearest);
    const V half = hn::IfThenElse(room < 0, all(-far_away), safe_sqrt(room * per_length2));
    return {middle - half, middle + half};
}

HWY_INLINE V3 level(const V3& v) {
    return {v.x, all(0), v.z};
}

HWY_INLINE V intersect_cone(const RayPacket& ray) {
    const V3& d = ray.direction;
    // Starting from the closest approach avoids cancellation when the cone is small and far away.
    const V shift = -dot(ray.origin, d) / dot(d, d);
    const V3 o = mul_add(ray.origin, d, shift);
    const V radius = (1 - o.y) * 0.5F;
    const V growth = d.y * -0.5F;
    const V a = dot(level(d), level(d)) - squared(growth);
    const V b = dot(level(o), level(d)) - radius * growth;
    const V c = dot(level(o), level(o)) - squared(radius);
    const V discriminant = squared(b) - a * c;
    const V q = -(b + hn::CopySign(safe_sqrt(discriminant), b));

    V nearest = all(far_away);
    const auto offer = [&](V t, Mask valid) HWY_ATTR {
        const V distance = t + shift;
        set_where(hn::And(valid, hn::And(distance > 0, distance < nearest)), nearest, distance);
    };
    for (const V t : {q / a, c / q}) {
        offer(t, hn::AndNot(discriminant < 0, hn::Abs(hn::MulAdd(d.y, t, o.y)) < 1));
    }
    const V to_base = (-1 - o.y) / d.y;
    const V3 on_base = level(mul_add(o, d, to_base));
    offer(to_base, dot(on_base, on_base) < 1 + overlap);
    return nearest;
}

HWY_INLINE V intersect_flat(Shape shape, const RayPacket& ray) {
    const V t = -ray.origin.y / ray.direction.y;
    if (shape == Shape::plane) return t;
    const V3 p = mul_add(ray.origin, ray.direction, t);
    const V outside = shape == Shape::square ? hn::Max(hn::Abs(p.x), hn::Abs(p.z)) - 1
                                             : hn::Max(-hn::Min(p.x, p.z), p.x + p.z - 1);
    return hn::IfThenElseZero(outside < overlap, t);
}

/// Handles every shape but a mesh, which Embree intersects.
HWY_INLINE V intersect_shape(Shape shape, const RayPacket& ray) {
    const auto& [o, d] = ray;
    switch (shape) {
        case Shape::sphere:
            return through_ball(o, d).first_crossing();
        case Shape::cylinder:
            return through_ball(level(o), level(d)).within(through_slab(o.y, d.y)).first_crossing();
        case Shape::box:
            return through_slab(o.x, d.x)
                .within(through_slab(o.y, d.y))
                .within(through_slab(o.z, d.z))
                .first_crossing();
        case Shape::cone:
            return intersect_cone(ray);
        default:
            return intersect_flat(shape, ray);
    }
}

/// The normal points outward and is not normalised. On a cap it is exactly along Y.
HWY_INLINE V3 normal_on(Shape shape, const V3& p) {
    const V zero = all(0);
    if (shape == Shape::sphere) return p;
    if (shape == Shape::box) {
        const V top = largest(magnitudes(p));
        const auto face = [&](V x) HWY_ATTR {
            return hn::IfThenElseZero(hn::Abs(x) == top, sign_of(x));
        };
        return {face(p.x), face(p.y), face(p.z)};
    }
    if (shape != Shape::cylinder && shape != Shape::cone) return {zero, all(1), zero};

    const V radius = hn::Sqrt(dot(level(p), level(p)));
    if (shape == Shape::cylinder) {
        return select(hn::Abs(hn::Abs(p.y) - 1) < hn::Abs(radius - 1), V3{zero, p.y, zero},
                      level(p));
    }
    return select(hn::Abs(p.y + 1) < hn::Abs(radius - (1 - p.y) * 0.5F), V3{zero, all(-1), zero},
                  V3{p.x, at_least(radius * 0.5F, 1e-12F), p.z});
}

HWY_INLINE Mask is_curved(Shape shape, const V3& normal) {
    if (shape == Shape::sphere) return hn::FirstN(Wide(), lanes);
    if (shape != Shape::cylinder && shape != Shape::cone) return hn::FirstN(Wide(), 0);
    return dot(level(normal), level(normal)) > 0;
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
