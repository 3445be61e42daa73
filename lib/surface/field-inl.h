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
    V curvature;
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

/// `p` is relative to the piece. The result lacks the factor curvature / 2.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Cap& cap, const Triple<V>& p) {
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
    return {hn::MulSub(bracket, scale, p.z * (p.z + 2 * cap.sunk)),
            {xx * slope_x + xy * slope_y, xy * slope_x + yy * slope_y, -2 * (p.z + cap.sunk)},
            splat<V>(0)};
}

/// The field of the cap along the rod that makes it greatest, which is also its gradient's.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Rod& rod, const Triple<V>& p) {
    const V best = p.x * rod.along.x() + p.y * rod.along.y() - p.z * rod.sunk_gain +
                   rod.radius * rod.radius_gain;
    const V t = at_most(at_least(best * rod.inverse_length_squared, 0), 1);
    const V x = p.x - t * rod.along.x();
    const V y = p.y - t * rod.along.y();
    const V sunk = t * rod.sunk_gain + rod.sunk;
    const V outside = hn::MulAdd(x, x, hn::MulAdd(y, y, p.z * (p.z + 2 * sunk)));
    return {squared(t * rod.radius_gain + rod.radius) - outside,
            {-2 * x, -2 * y, -2 * (p.z + sunk)},
            splat<V>(0)};
}

/// `time` runs from -0.5 to 0.5 while the shutter is open.
template <Lanes V>
HWY_INLINE Field<V> field_of(const Piece& piece, const Triple<V>& point, V time) {
    const Triple<V> p{hn::NegMulAdd(time, splat<V>(piece.motion.x()), point.x - piece.origin.x()),
                      hn::NegMulAdd(time, splat<V>(piece.motion.y()), point.y - piece.origin.y()),
                      point.z};
    const Cap* cap = std::get_if<Cap>(&piece.shape);
    const Field<V> raw =
        cap != nullptr ? field_of(*cap, p) : field_of(*std::get_if<Rod>(&piece.shape), p);
    const V scale = splat<V>(piece.curvature / 2);
    return {raw.depth * scale, raw.gradient * scale, splat<V>(piece.curvature)};
}

/// The smooth maximum of the pieces. It is cubic, since a jump in curvature shows in the picture.
template <Lanes V>
HWY_INLINE Field<V> field_of(Group group, const Triple<V>& point, V time) {
    Field<V> all = field_of(*group.front(), point, time);
    V fillet = splat<V>(group.front()->fillet);
    for (const Piece* piece : group.subspan(1)) {
        const Field<V> one = field_of(*piece, point, time);
        const V width = at_most(fillet, piece->fillet);
        const V closeness = at_least(1 - hn::Abs(one.depth - all.depth) / width, 0);
        const V lesser_share = 0.5F * squared(closeness);
        const V share = hn::IfThenElse(one.depth > all.depth, 1 - lesser_share, lesser_share);
        all.depth =
            hn::MulAdd(lesser_share * closeness, width * (1.0F / 3), hn::Max(one.depth, all.depth));
        all.gradient = {lerp(all.gradient.x, one.gradient.x, share),
                        lerp(all.gradient.y, one.gradient.y, share),
                        lerp(all.gradient.z, one.gradient.z, share)};
        all.curvature = lerp(all.curvature, one.curvature, share);
        fillet = lerp(fillet, splat<V>(piece->fillet), share);
    }
    return all;
}

template <Lanes V>
HWY_INLINE Triple<V> outward_normal(const Field<V>& field) {
    return normalised(field.gradient) * splat<V>(-1);
}

/// The id of the piece that a point on the glass belongs to most.
HWY_INLINE uint32_t id_at(Group group, float x, float y) {
    const Single d;
    const Triple<hn::Vec<Single>> point{hn::Set(d, x), hn::Set(d, y), hn::Zero(d)};
    uint32_t id = 0;
    float deepest = 0;
    for (const Piece* piece : group) {
        const float depth = hn::GetLane(field_of(*piece, point, hn::Zero(d)).depth);
        if (id != 0 && depth <= deepest) continue;
        id = piece->id;
        deepest = depth;
    }
    return id;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
