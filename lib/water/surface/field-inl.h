// The water's field, as described in primitive.h. Both tracers find the surface through this alone.
#if defined(RAINSHOT_SURFACE_FIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FIELD_INL_H
#undef RAINSHOT_SURFACE_FIELD_INL_H
#else
#define RAINSHOT_SURFACE_FIELD_INL_H
#endif

#include "base/simd/lanes-inl.h"
#include "water/surface/groups.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

template <class V>
struct Field {
    V depth;  ///< Positive in the water.
    Vec3<V> gradient;
    V falloff;  ///< How fast the gradient changes. Over the gradient's length, it is the curvature.
};

template <class V>
struct ComplexLanes {
    V real, imag;
};

/// a * b + c.
template <Lanes V>
HWY_INLINE ComplexLanes<V> times_plus(const ComplexLanes<V>& a, const ComplexLanes<V>& b,
                                      Complex c = {}) {
    return {hn::NegMulAdd(a.imag, b.imag, hn::MulAdd(a.real, b.real, splat<V>(c.real()))),
            hn::MulAdd(a.imag, b.real, hn::MulAdd(a.real, b.imag, splat<V>(c.imag())))};
}

/// `p` is relative to the primitive.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Cap& cap, float factor, const Vec3<V>& p) {
    const auto [xx, xy, yy] = cap.to_round;
    const ComplexLanes<V> u{xx * p.x + xy * p.y, xy * p.x + yy * p.y};
    const V r2 = hn::MulAdd(u.real, u.real, u.imag * u.imag);
    V bracket = 1 - r2;
    V slope_x = -2 * u.real;
    V slope_y = -2 * u.imag;

    if (cap.has_corners != 0) {
        const auto [c3, c4, c5] = cap.corners;
        const auto constant = [](Complex c) HWY_ATTR {
            return ComplexLanes<V>{splat<V>(c.real()), splat<V>(c.imag())};
        };
        const ComplexLanes<V> u2 = times_plus(u, u);
        const V sum =
            times_plus(times_plus(times_plus(constant(c5), u, c4), u, c3), times_plus(u2, u)).real;
        const ComplexLanes<V> rate =
            times_plus(times_plus(times_plus(constant(5.0F * c5), u, 4.0F * c4), u, 3.0F * c3), u2);
        // Damped outside the outline, where the powers would otherwise raise water of their own.
        const V damping = 3 / (1 + 0.5F * squared(r2));
        const V fading = sum * damping * r2 * (2.0F / 3);
        bracket = hn::MulAdd(sum, damping, bracket);
        slope_x = hn::MulAdd(rate.real - fading * u.real, damping, slope_x);
        slope_y = hn::NegMulAdd(rate.imag + fading * u.imag, damping, slope_y);
    }

    const V tilt = 1 + cap.lean.x() * u.real + cap.lean.y() * u.imag;
    const V scale = at_least(tilt, 0.25F) * cap.radius_squared;
    const V leaning = hn::IfThenElseZero(tilt > 0.25F, bracket * cap.radius_squared);
    slope_x = hn::MulAdd(slope_x, scale, leaning * cap.lean.x());
    slope_y = hn::MulAdd(slope_y, scale, leaning * cap.lean.y());
    const V half = splat<V>(factor / 2);
    const Vec3<V> gradient{xx * slope_x + xy * slope_y, xy * slope_x + yy * slope_y,
                           -2 * (p.z + cap.sunk)};
    return {hn::MulSub(bracket, scale, p.z * (p.z + 2 * cap.sunk)) * half, gradient * half,
            splat<V>(factor)};
}

/// That of the cap whose field is greatest at `p`, found by a step of Newton's method from the
/// nearest place on the chord. At a maximum the choice of cap does not change the field, so the
/// gradient is that cap's too.
template <Lanes V>
HWY_INLINE Field<V> field_of(const SweptSegment& segment, float factor, const Vec3<V>& p) {
    using Terms = std::array<float, 3>;
    const auto on_segment = [](V t) HWY_ATTR { return at_most(at_least(t, 0), 1); };
    V t = on_segment(hn::MulAdd(p.x, splat<V>(segment.per_chord.x()), p.y * segment.per_chord.y()));
    const auto mean_rate = [&](const Terms& c)
                               HWY_ATTR { return hn::MulAdd(t, splat<V>(c[2]), splat<V>(c[1])); };
    const auto rate = [&](const Terms& c)
                          HWY_ATTR { return hn::MulAdd(t, splat<V>(c[2]), mean_rate(c)); };
    const auto value = [&](const Terms& c)
                           HWY_ATTR { return hn::MulAdd(t, mean_rate(c), splat<V>(c[0])); };
    // From the cap's axis to the point, and its radius.
    const auto section = [&]() HWY_ATTR {
        return Vec3<V>{hn::NegMulAdd(t, mean_rate(segment.x), p.x),
                       hn::NegMulAdd(t, mean_rate(segment.y), p.y), value(segment.radius)};
    };

    const Vec3<V> first = section();
    const Vec3<V> rates{rate(segment.x), rate(segment.y), rate(segment.radius)};
    const V gain = hn::NegMulAdd(p.z, rate(segment.sunk), dot(first, rates));
    const V curving = hn::NegMulAdd(
        p.z, splat<V>(segment.sunk[2]),
        dot(first, {splat<V>(segment.x[2]), splat<V>(segment.y[2]), splat<V>(segment.radius[2])}));
    const V straight = hn::MulAdd(rates.x, rates.x, hn::MulSub(rates.y, rates.y, squared(rates.z)));
    t = on_segment(
        t + gain / at_least(hn::NegMulAdd(splat<V>(2), curving, straight), segment.least_bend));

    const auto [x, y, radius] = section();
    const V sunk = value(segment.sunk);
    const V above_centre = p.z + sunk;
    const V outside = hn::MulAdd(x, x, hn::MulAdd(y, y, p.z * (above_centre + sunk)));
    const V scale = splat<V>(factor);
    return {hn::MulSub(radius, radius, outside) * (0.5F * scale),
            Vec3<V>{x, y, above_centre} * -scale, scale};
}

/// `time` runs from -0.5 to 0.5 while the shutter is open.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Primitive& primitive, const Vec3<V>& point, V time) {
    const Vec3<V> p{
        hn::NegMulAdd(time, splat<V>(primitive.motion.x()), point.x - primitive.origin.x()),
        hn::NegMulAdd(time, splat<V>(primitive.motion.y()), point.y - primitive.origin.y()),
        point.z};
    if (const auto* segment = std::get_if<SweptSegment>(&primitive.shape))
        return field_of(*segment, primitive.scale, p);
    return field_of(*std::get_if<Cap>(&primitive.shape), primitive.scale, p);
}

/// The smooth maximum of `member_field(i)` over a group. It is cubic, since a jump in curvature
/// shows in the picture. The segments of one stream already meet smoothly, and need no blending.
template <Lanes V, class MemberField>
HWY_INLINE Field<V> smooth_max(Group group, MemberField member_field) {
    size_t next = 0;
    const auto take = [&]() HWY_ATTR RAINSHOT_INLINE {
        const Primitive& first = *group[next];
        Field<V> best = member_field(next++);
        while (next < group.size() && same_stream(first, *group[next])) {
            const Field<V> segment = member_field(next++);
            best.gradient = select(segment.depth > best.depth, segment.gradient, best.gradient);
            best.depth = hn::Max(segment.depth, best.depth);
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
