// Where a footprint's edge lies once the dirt has moved it. Lengths here are in cells.
#if defined(RAINSHOT_SURFACE_CONTACT_LINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#undef RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#else
#define RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#endif

#include <cmath>

#include "base/core/units.h"
#include "base/simd/bilinear-inl.h"
#include "water/surface/dirt.h"
#include "water/surface/footprint.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

class ContactLine {
public:
    struct Wetness {
        /// A level set: 0 on the edge, and about the distance from it nearby. Inside it is a
        /// parabola, which unlike the distance has no ridge.
        V inside;
        V sunk;
        V streaming;  ///< From 0 in a drop to 1 in a stream.
    };

    explicit ContactLine(const Footprint& footprint)
        : footprint_(footprint), per_cell_(1 / footprint.window.cell) {
        const Vec2f corner = (footprint.window.low + footprint.window.dirt_offset) / DirtMap::cell;
        dirt_corner_ =
            corner.array() - (corner.array() / DirtMap::period).floor() * DirtMap::period + 0.5F;
    }

    HWY_INLINE Wetness at(V x, V y) const {
        const auto web = static_cast<float>(0.45_mm) * per_cell_;
        const float step = footprint_.window.cell / DirtMap::cell;
        const V dirt = Bilinear(x * step + dirt_corner_.x(), y * step + dirt_corner_.y(),
                                DirtMap::size, DirtMap::size, DirtMap::size)
                           .of(DirtMap::get().values.data());

        // Each part's steepness counts by how deep in it the place lies, and reaches a little
        // beyond.
        const auto weight_of = [&](V inside) HWY_ATTR {
            return squared(squared(1 / at_least(1 - inside * (1 / web), 1)) *
                           at_least(inside * (1 / web) + 1, 1));
        };
        V streams = splat<V>(-1e6F);
        V stream_weights = splat<V>(1e-30F);
        V stream_sunk = splat<V>(0);
        const auto& stretches = footprint_.stretches;
        for (size_t i = 0; i < stretches.size();) {
            V strand = splat<V>(-1e6F);
            for (const float id = stretches[i].strand;
                 i < stretches.size() && stretches[i].strand == id; ++i) {
                const V inside = inside_of(stretches[i], x, y);
                const V weight = weight_of(inside);
                strand = hn::Max(strand, inside);
                stream_weights = stream_weights + weight;
                stream_sunk =
                    hn::MulAdd(weight, splat<V>(stretches[i].sunk * per_cell_), stream_sunk);
            }
            streams = smooth_max(streams, strand, web);
        }
        streams = hn::MulAdd(dirt, splat<V>(footprint_.window.stream_dirt * per_cell_), streams);
        stream_sunk = stream_sunk / stream_weights;
        if (footprint_.blots.empty()) return {streams, stream_sunk, splat<V>(1)};

        const V body = inside_body(x, y, dirt);
        const V sunk = splat<V>(footprint_.body.sunk * per_cell_);
        if (stretches.empty()) return {body, sunk, splat<V>(0)};
        const float radius = footprint_.body.radius * per_cell_;
        const V streaming = smooth_ramp(0.15F * radius, -0.9F * radius, body);
        return {smooth_max(body, streams, std::min(web + 0.1F * radius, 0.6F * radius)),
                lerp(sunk, stream_sunk, streaming), streaming};
    }

private:
    static HWY_INLINE V smooth_max(V a, V b, float width) {
        const V closeness = at_least(1 - hn::Abs(a - b) * (1 / width), 0);
        return hn::MulAdd(squared(closeness) * closeness, splat<V>(width / 6), hn::Max(a, b));
    }

    Vec2f in_cells(float x, float y) const {
        return (Vec2f(x, y) - footprint_.window.low) * per_cell_;
    }

    HWY_INLINE V inside_of(const Stretch& stretch, V x, V y) const {
        const Vec2f from = in_cells(stretch.from[0], stretch.from[1]);
        const Vec2f along = in_cells(stretch.to[0], stretch.to[1]) - from;
        const Vec2f per_length = along / (along.squaredNorm() + 1e-6F);
        x = x - from.x();
        y = y - from.y();
        const V t = at_most(at_least(x * per_length.x() + y * per_length.y(), 0), 1);
        const auto term = [&](int i) HWY_ATTR {
            return lerp(splat<V>(stretch.from[i] * per_cell_), splat<V>(stretch.to[i] * per_cell_),
                        t);
        };
        const V radius = term(2);
        const V apart = squared(x - t * along.x()) + squared(y - t * along.y());
        return (squared(radius) - apart) /
                   (2 * at_least(radius, static_cast<float>(0.3_mm) * per_cell_)) -
               term(3);
    }

    /// Only the upper edge snags much, since the lower one is pushed on over the dirt.
    HWY_INLINE V inside_body(V x, V y, V dirt) const {
        const Footprint::Body& body = footprint_.body;
        const Vec2f centre = in_cells(body.centre.x(), body.centre.y());
        const Vec2f down = body.lean.isZero(0) ? Vec2f(0, -1) : body.lean.normalized();
        const float radius = body.radius * per_cell_;
        const V right = x - centre.x();
        const V up = y - centre.y();
        const V below = (right * down.x() + up * down.y()) * (1 / radius);
        const V aside = right * -down.y() + up * down.x();
        const V squeeze =
            aside * (1 / (1 + body.taper * at_most(at_least(below, -1.6F), 1.6F)) - 1);
        x = x + squeeze * -down.y();
        y = y + squeeze * down.x();

        V inside = splat<V>(-1e6F);
        for (const Blot& blot : footprint_.blots) {
            const Vec2f middle = in_cells(blot.centre.x(), blot.centre.y());
            const auto [xx, xy, yy] = blot.to_round;
            const V dx = (x - middle.x()) * footprint_.window.cell;
            const V dy = (y - middle.y()) * footprint_.window.cell;
            const V bracket = 1 - squared(xx * dx + xy * dy) - squared(xy * dx + yy * dy);
            inside = smooth_max(inside, bracket * (blot.radius * per_cell_ / 2), 0.45F * radius);
        }
        return hn::MulAdd(dirt * (body.dirt * per_cell_),
                          0.35F + 0.65F * smooth_ramp(0.6F, -0.7F, below), inside);
    }

    const Footprint& footprint_;
    float per_cell_;
    Vec2f dirt_corner_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
