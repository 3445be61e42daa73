// The water's field, as described in primitive.h. Both tracers find the surface through this alone.
#if defined(RAINSHOT_SURFACE_FIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FIELD_INL_H
#undef RAINSHOT_SURFACE_FIELD_INL_H
#else
#define RAINSHOT_SURFACE_FIELD_INL_H
#endif

#include "base/simd/quads-inl.h"
#include "water/surface/groups.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

template <class V>
struct Field {
    V depth;  ///< Positive in the water.
    Vec3<V> gradient;
    V falloff;  ///< How fast the gradient changes. Over the gradient's length, it is the curvature.
};

/// `p` is relative to the primitive.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Cap& cap, float factor, const Vec3<V>& p) {
    const auto [xx, xy, yy] = cap.to_round;
    const V u = xx * p.x + xy * p.y;
    const V v = xy * p.x + yy * p.y;
    const V bracket = 1 - hn::MulAdd(u, u, v * v);
    const V tilt = 1 + cap.lean.x() * u + cap.lean.y() * v;
    const V scale = at_least(tilt, 0.25F) * cap.radius_squared;
    const V leaning = hn::IfThenElseZero(tilt > 0.25F, bracket * cap.radius_squared);
    const V slope_x = hn::MulAdd(-2 * u, scale, leaning * cap.lean.x());
    const V slope_y = hn::MulAdd(-2 * v, scale, leaning * cap.lean.y());
    const V half = splat<V>(factor / 2);
    const Vec3<V> gradient{xx * slope_x + xy * slope_y, xy * slope_x + yy * slope_y,
                           -2 * (p.z + cap.sunk)};
    return {hn::MulSub(bracket, scale, p.z * (p.z + 2 * cap.sunk)) * half, gradient * half,
            splat<V>(factor)};
}

/// Bilinear within the grid, and a sphere's beyond it.
template <Lanes V>
HWY_INLINE Field<V> field_of(const SampledShape& shape, float factor, const Vec3<V>& p) {
    const hn::DFromV<V> d;
    const hn::RebindToSigned<decltype(d)> ints;
    // In this order, a NaN comes out as 0 and cannot index outside the grid.
    const auto within = [&](V place, int size) HWY_ATTR {
        return at_most(hn::IfThenElseZero(place > 0, place * (1 / shape.cell)), size - 1.001F);
    };
    const V x = within(p.x, shape.columns);
    const V y = within(p.y, shape.rows);
    const V column = hn::Floor(x);
    const V row = hn::Floor(y);
    const auto first = hn::ConvertTo(ints, hn::MulAdd(row, splat<V>(shape.columns), column));
    auto [bracket, slope_x, slope_y, sunk] = interpolate_quads(
        shape.nodes[0].data(), 4L * shape.columns, hn::ShiftLeft<2>(first), x - column, y - row);

    const V out_x = hn::NegMulAdd(x, splat<V>(shape.cell), p.x);
    const V out_y = hn::NegMulAdd(y, splat<V>(shape.cell), p.y);
    bracket = bracket + at_most(hn::MulAdd(slope_x, out_x, slope_y * out_y), 0) -
              hn::MulAdd(out_x, out_x, out_y * out_y);
    const V half = splat<V>(factor / 2);
    return {hn::NegMulAdd(p.z, p.z + 2 * sunk, bracket) * half,
            Vec3<V>{slope_x - 2 * out_x, slope_y - 2 * out_y, -2 * (p.z + sunk)} * half,
            splat<V>(factor)};
}

/// `time` runs from -0.5 to 0.5 while the shutter is open.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Primitive& primitive, const Vec3<V>& point, V time) {
    const Vec3<V> p{
        hn::NegMulAdd(time, splat<V>(primitive.motion.x()), point.x - primitive.origin.x()),
        hn::NegMulAdd(time, splat<V>(primitive.motion.y()), point.y - primitive.origin.y()),
        point.z};
    if (const auto* sampled = std::get_if<const SampledShape*>(&primitive.shape))
        return field_of(**sampled, primitive.scale, p);
    return field_of(*std::get_if<Cap>(&primitive.shape), primitive.scale, p);
}

/// The smooth maximum of `member_field(i)` over a group. It is cubic, since a jump in curvature
/// shows in the picture. The windows on flowing water come first, and need no blending.
template <Lanes V, class MemberField>
HWY_INLINE Field<V> smooth_max(Group group, MemberField member_field) {
    size_t next = 0;
    const auto take = [&]() HWY_ATTR RAINSHOT_INLINE {
        const Primitive& first = *group[next];
        Field<V> best = member_field(next++);
        while (next < group.size() && first.flows && group[next]->flows) {
            const Field<V> window = member_field(next++);
            best.gradient = select(window.depth > best.depth, window.gradient, best.gradient);
            best.depth = hn::Max(window.depth, best.depth);
        }
        return best;
    };
    V all_blend_radius = splat<V>(group.front()->blend_radius);
    Field<V> all = take();
    while (next < group.size()) {
        const V blend_radius = splat<V>(group[next]->blend_radius);
        const Field<V> one = take();
        const V width = hn::Min(all_blend_radius, blend_radius);
        const V closeness = at_least(1 - hn::Abs(one.depth - all.depth) / width, 0);
        const V lesser_weight = 0.5F * squared(closeness);
        const V weight = hn::IfThenElse(one.depth > all.depth, 1 - lesser_weight, lesser_weight);
        all.depth = hn::MulAdd(lesser_weight * closeness, width * (1.0F / 3),
                               hn::Max(one.depth, all.depth));
        all.gradient = {lerp(all.gradient.x, one.gradient.x, weight),
                        lerp(all.gradient.y, one.gradient.y, weight),
                        lerp(all.gradient.z, one.gradient.z, weight)};
        all.falloff = lerp(all.falloff, one.falloff, weight);
        all_blend_radius = lerp(all_blend_radius, blend_radius, weight);
    }
    return all;
}

template <Lanes V>
HWY_INLINE Field<V> field_of(Group group, const Vec3<V>& point, V time) {
    return smooth_max<V>(
        group, [&](size_t i) HWY_ATTR RAINSHOT_INLINE { return field_of(*group[i], point, time); });
}

/// The field over its gradient's length, so that near the surface its depth is a distance, its
/// gradient the inward normal and its falloff the curvature.
template <Lanes V>
HWY_INLINE Field<V> normalised(const Field<V>& field) {
    const V scale = 1 / hn::Sqrt(dot(field.gradient, field.gradient) + 1e-12F);
    return {field.depth * scale, field.gradient * scale, field.falloff * scale};
}

template <Lanes V>
HWY_INLINE Vec3<V> outward_normal(const Field<V>& field) {
    return normalised(field).gradient * splat<V>(-1);
}

/// The depth a `distance` further on, in a sphere with the field's depth, slope and falloff.
template <Lanes V>
HWY_INLINE V depth_along(const Field<V>& field, const Vec3<V>& direction, V distance) {
    const V mean_slope =
        hn::NegMulAdd(0.5F * distance, field.falloff, dot(field.gradient, direction));
    return hn::MulAdd(distance, mean_slope, field.depth);
}

/// How much the depth grows, in that sphere, before it falls again.
template <Lanes V>
HWY_INLINE V rise_along(const Field<V>& field, const Vec3<V>& direction) {
    return squared(at_least(dot(field.gradient, direction), 0)) / (2 * field.falloff);
}

/// To where that sphere would begin, from outside it.
template <Lanes V>
HWY_INLINE V step_into(const Field<V>& field, const Vec3<V>& direction) {
    const V slope = dot(field.gradient, direction);
    return (slope - safe_sqrt(hn::MulAdd(2 * field.falloff, field.depth, squared(slope)))) /
           field.falloff;
}

/// To where that sphere would end. This is exact on a spherical cap, and converges like Newton's
/// method on anything else.
template <Lanes V>
HWY_INLINE V step_to_surface(const Field<V>& field, const Vec3<V>& direction) {
    const V slope = dot(field.gradient, direction);
    return (slope + safe_sqrt(hn::MulAdd(2 * field.falloff, field.depth, squared(slope)))) /
           field.falloff;
}

/// `value_of` the primitive that a point on the glass belongs to most.
template <Lanes V, class ValueOf>
HWY_INLINE V of_owner(Group group, const Vec3<V>& point, ValueOf value_of) {
    V value = splat<V>(value_of(*group.front()));
    if (group.size() == 1) return value;
    V deepest = splat<V>(-1e9F);
    for (const Primitive* primitive : group) {
        const V depth = field_of(*primitive, point, splat<V>(0)).depth;
        value = hn::IfThenElse(depth > deepest, splat<V>(value_of(*primitive)), value);
        deepest = hn::Max(depth, deepest);
    }
    return value;
}

template <Lanes V>
HWY_INLINE V id_at(Group group, const Vec3<V>& point) {
    return of_owner(group, point,
                    [](const Primitive& primitive) { return static_cast<float>(primitive.id); });
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
