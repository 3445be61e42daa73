// The water's field, as described in piece.h. Both tracers find the surface through this alone.
#if defined(RAINSHOT_SURFACE_FIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FIELD_INL_H
#undef RAINSHOT_SURFACE_FIELD_INL_H
#else
#define RAINSHOT_SURFACE_FIELD_INL_H
#endif

#include "optics/lanes-inl.h"
#include "surface/groups.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

template <class V>
struct Field {
    V depth;  ///< Positive in the water.
    Triple<V> gradient;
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

/// `p` is relative to the piece.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Cap& cap, float factor, const Triple<V>& p) {
    const auto [xx, xy, yy] = cap.to_round;
    const ComplexLanes<V> u{xx * p.x + xy * p.y, xy * p.x + yy * p.y};
    const V r2 = hn::MulAdd(u.real, u.real, u.imag * u.imag);
    V bracket = 1 - r2;
    V slope_x = -2 * u.real;
    V slope_y = -2 * u.imag;

    if (cap.has_corners) {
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
    const Triple<V> gradient{xx * slope_x + xy * slope_y, xy * slope_x + yy * slope_y,
                             -2 * (p.z + cap.sunk)};
    return {hn::MulSub(bracket, scale, p.z * (p.z + 2 * cap.sunk)) * half, gradient * half,
            splat<V>(factor)};
}

/// One of the caps along a rod, seen from a point.
template <class V>
struct RodCap {
    V excess;  ///< The field, before it is scaled.
    V x, y;    ///< From the cap's axis to the point.
    V sunk;
};

/// The cap whose field is greatest at `p`, by Newton's method from the nearest place on the chord.
template <Lanes V>
HWY_INLINE RodCap<V> deepest_cap(const Rod& rod, const Triple<V>& p) {
    using Terms = std::array<float, 3>;
    const float chord_x = rod.x[1] + rod.x[2];
    const float chord_y = rod.y[1] + rod.y[2];
    const float length2 = square(chord_x) + square(chord_y) + 1e-14F;
    V t = (p.x * chord_x + p.y * chord_y) * (1 / length2);
    const auto value = [&](const Terms& c) HWY_ATTR {
        return hn::MulAdd(hn::MulAdd(t, splat<V>(c[2]), splat<V>(c[1])), t, splat<V>(c[0]));
    };
    const auto rate = [&](const Terms& c)
                          HWY_ATTR { return hn::MulAdd(t, splat<V>(2 * c[2]), splat<V>(c[1])); };
    for (int step = 0;; ++step) {
        t = at_most(at_least(t, 0), 1);
        const V x = p.x - value(rod.x);
        const V y = p.y - value(rod.y);
        const V radius = value(rod.radius);
        if (step == 1) {
            const V sunk = value(rod.sunk);
            const V outside = hn::MulAdd(x, x, hn::MulAdd(y, y, p.z * (p.z + 2 * sunk)));
            return {squared(radius) - outside, x, y, sunk};
        }
        const Triple<V> rates{rate(rod.x), rate(rod.y), rate(rod.radius)};
        const V gain = dot(Triple<V>{x, y, radius}, rates) - p.z * rate(rod.sunk);
        const V bend =
            dot(rates, Triple<V>{rates.x, rates.y, -rates.z}) -
            2 * (x * rod.x[2] + y * rod.y[2] + radius * rod.radius[2] - p.z * rod.sunk[2]);
        t = t + gain / at_least(bend, 0.3F * length2);
    }
}

/// `time` runs from -0.5 to 0.5 while the shutter is open.
template <Lanes V>
HWY_INLINE Triple<V> relative_to(const Piece& piece, const Triple<V>& point, V time) {
    return {hn::NegMulAdd(time, splat<V>(piece.motion.x()), point.x - piece.origin.x()),
            hn::NegMulAdd(time, splat<V>(piece.motion.y()), point.y - piece.origin.y()), point.z};
}

/// The field of the first cap or stream in `group`, which it takes off the front. The rods of one
/// stream already meet smoothly, so they need no blending.
template <Lanes V>
HWY_INLINE Field<V> take_field(Group& group, const Triple<V>& point, V time) {
    const Piece& first = *group.front();
    group = group.subspan(1);
    if (const Cap* cap = std::get_if<Cap>(&first.shape))
        return field_of(*cap, first.scale, relative_to(first, point, time));

    RodCap<V> best = deepest_cap(*std::get_if<Rod>(&first.shape), relative_to(first, point, time));
    for (; !group.empty() && group.front()->id == first.id; group = group.subspan(1)) {
        const Rod* rod = std::get_if<Rod>(&group.front()->shape);
        if (rod == nullptr) break;
        const RodCap<V> next = deepest_cap(*rod, relative_to(*group.front(), point, time));
        const auto deeper = next.excess > best.excess;
        best = {hn::Max(next.excess, best.excess), hn::IfThenElse(deeper, next.x, best.x),
                hn::IfThenElse(deeper, next.y, best.y),

                hn::IfThenElse(deeper, next.sunk, best.sunk)};
    }
    // At a maximum the choice of cap does not change the field, so the gradient is that cap's.
    const V scale = splat<V>(first.scale);
    return {0.5F * best.excess * scale, Triple<V>{best.x, best.y, point.z + best.sunk} * -scale,
            scale};
}

/// The smooth maximum of the pieces. It is cubic, since a jump in curvature shows in the picture.
template <Lanes V>
HWY_INLINE Field<V> field_of(Group group, const Triple<V>& point, V time) {
    V all_fillet = splat<V>(0);
    Field<V> all{all_fillet, {all_fillet, all_fillet, all_fillet}, all_fillet};
    for (bool first = true; !group.empty(); first = false) {
        const V fillet = splat<V>(group.front()->fillet);
        const Field<V> one = take_field(group, point, time);
        if (first) {
            all = one;
            all_fillet = fillet;
            continue;
        }
        const V width = hn::Min(all_fillet, fillet);
        const V closeness = at_least(1 - hn::Abs(one.depth - all.depth) / width, 0);
        const V lesser_share = 0.5F * squared(closeness);
        const V share = hn::IfThenElse(one.depth > all.depth, 1 - lesser_share, lesser_share);
        all.depth =
            hn::MulAdd(lesser_share * closeness, width * (1.0F / 3), hn::Max(one.depth, all.depth));
        all.gradient = {lerp(all.gradient.x, one.gradient.x, share),
                        lerp(all.gradient.y, one.gradient.y, share),
                        lerp(all.gradient.z, one.gradient.z, share)};
        all.falloff = lerp(all.falloff, one.falloff, share);
        all_fillet = lerp(all_fillet, fillet, share);
    }
    return all;
}

/// The field over its gradient's length, so that near the surface its depth is a distance, its
/// gradient the inward normal and its falloff the curvature.
template <Lanes V>
HWY_INLINE Field<V> normalised(const Field<V>& field) {
    const V scale = 1 / hn::Sqrt(dot(field.gradient, field.gradient) + 1e-12F);
    return {field.depth * scale, field.gradient * scale, field.falloff * scale};
}

template <Lanes V>
HWY_INLINE Triple<V> outward_normal(const Field<V>& field) {
    return normalised(field).gradient * splat<V>(-1);
}

/// To where a sphere with the field's depth, slope and falloff would end. That is exact on a
/// spherical cap, and converges like Newton's method on anything else.
template <Lanes V>
HWY_INLINE V step_to_surface(const Field<V>& field, const Triple<V>& direction) {
    const V slope = dot(field.gradient, direction);
    return (slope + safe_sqrt(hn::MulAdd(2 * field.falloff, field.depth, squared(slope)))) /
           field.falloff;
}

/// The piece that a point on the glass belongs to most.
HWY_INLINE const Piece& owner_at(Group group, float x, float y) {
    const Single d;
    const Triple<hn::Vec<Single>> point{hn::Set(d, x), hn::Set(d, y), hn::Zero(d)};
    const Piece* owner = group.front();
    if (group.size() == 1) return *owner;
    for (float deepest = -1e9F; !group.empty();) {
        const Piece* piece = group.front();
        const float depth = hn::GetLane(take_field(group, point, hn::Zero(d)).depth);
        if (depth <= deepest) continue;
        owner = piece;
        deepest = depth;
    }
    return *owner;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
