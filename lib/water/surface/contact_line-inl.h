// Where a footprint's edge lies once the dirt has moved it. Lengths here are in cells.
#if defined(RAINSHOT_SURFACE_CONTACT_LINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#undef RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#else
#define RAINSHOT_SURFACE_CONTACT_LINE_INL_H
#endif

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/units.h"
#include "base/simd/wide-inl.h"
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
        segments_.reserve(footprint.stretches.size());
        for (const Stretch& stretch : footprint.stretches) segments_.push_back(segment_of(stretch));
        gaps_.resize(segments_.size());
        nearby_.reserve(segments_.size());
    }

    /// Narrows the streams to those that can decide the edge within a box of nodes.
    HWY_INLINE void choose(const Vec2f& low, const Vec2f& high) {
        float least = 1e9F;
        for (size_t i = 0; i < segments_.size(); ++i) {
            gaps_[i] = (segments_[i].low - high).cwiseMax(low - segments_[i].high).maxCoeff();
            least = std::min(least, gaps_[i]);
        }
        const float widest_gap = std::max(least, 0.0F) + static_cast<float>(0.7_mm) * per_cell_;
        nearby_.clear();
        for (size_t i = 0; i < segments_.size(); ++i) {
            if (gaps_[i] < widest_gap) nearby_.push_back(&segments_[i]);
        }
    }

    HWY_INLINE Wetness at(V x, V y, V dirt) const {
        const auto web = static_cast<float>(0.45_mm) * per_cell_;

        // Each part's steepness counts by how deep in it the place lies, and reaches a little
        // beyond.
        const auto weight_of = [&](V inside) HWY_ATTR {
            return squared(squared(1 / at_least(1 - inside * (1 / web), 1)) *
                           at_least(inside * (1 / web) + 1, 1));
        };
        V streams = splat<V>(-1e6F);
        V stream_weights = splat<V>(1e-30F);
        V stream_sunk = splat<V>(0);
        for (size_t i = 0; i < nearby_.size();) {
            V strand = splat<V>(-1e6F);
            for (const float id = nearby_[i]->strand;
                 i < nearby_.size() && nearby_[i]->strand == id; ++i) {
                const V inside = inside_of(*nearby_[i], x, y);
                const V weight = weight_of(inside);
                strand = hn::Max(strand, inside);
                stream_weights = stream_weights + weight;
                stream_sunk = hn::MulAdd(weight, splat<V>(nearby_[i]->sunk), stream_sunk);
            }
            streams = smooth_max(streams, strand, web);
        }
        streams = hn::MulAdd(dirt, splat<V>(footprint_.window.stream_dirt * per_cell_), streams);
        stream_sunk = stream_sunk / stream_weights;
        if (footprint_.blot_count == 0) return {streams, stream_sunk, splat<V>(1)};

        const V body = inside_body(x, y, dirt);
        const V sunk = splat<V>(footprint_.body.sunk * per_cell_);
        if (segments_.empty()) return {body, sunk, splat<V>(0)};
        const float radius = footprint_.body.radius * per_cell_;
        const V streaming = smooth_ramp(0.3F * radius, -2.5F * radius, body);
        return {smooth_max(body, streams, std::min(web + 0.1F * radius, 0.6F * radius)),
                lerp(sunk, stream_sunk, streaming), streaming};
    }

private:
    /// A Stretch in cells.
    struct Segment {
        Vec2f from, along, per_length;
        Vec2f low, high;  ///< These bound its water.
        float radius, widening, drawn_back, drawing_back, sunk, strand;
    };

    static HWY_INLINE V smooth_max(V a, V b, float width) {
        const V closeness = at_least(1 - hn::Abs(a - b) * (1 / width), 0);
        return hn::MulAdd(squared(closeness) * closeness, splat<V>(width / 6), hn::Max(a, b));
    }

    Vec2f in_cells(float x, float y) const {
        return (Vec2f(x, y) - footprint_.window.low) * per_cell_;
    }

    Segment segment_of(const Stretch& stretch) const {
        const Vec2f from = in_cells(stretch.from[0], stretch.from[1]);
        const Vec2f to = in_cells(stretch.to[0], stretch.to[1]);
        const Vec2f widest = Vec2f::Constant(std::max(stretch.from[2], stretch.to[2]) * per_cell_);
        return {from,
                to - from,
                (to - from) / ((to - from).squaredNorm() + 1e-6F),
                from.cwiseMin(to) - widest,
                from.cwiseMax(to) + widest,
                stretch.from[2] * per_cell_,
                (stretch.to[2] - stretch.from[2]) * per_cell_,
                stretch.from[3] * per_cell_,
                (stretch.to[3] - stretch.from[3]) * per_cell_,
                stretch.sunk * per_cell_,
                stretch.strand};
    }

    HWY_INLINE V inside_of(const Segment& segment, V x, V y) const {
        x = x - segment.from.x();
        y = y - segment.from.y();
        const V t =
            at_most(at_least(x * segment.per_length.x() + y * segment.per_length.y(), 0), 1);
        const V radius = t * segment.widening + segment.radius;
        const V apart = squared(x - t * segment.along.x()) + squared(y - t * segment.along.y());
        return (squared(radius) - apart) /
                   (2 * at_least(radius, static_cast<float>(0.3_mm) * per_cell_)) -
               (t * segment.drawing_back + segment.drawn_back);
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
        for (const Blot& blot : footprint_.blots()) {
            const Vec2f middle = in_cells(blot.centre.x(), blot.centre.y());
            const auto [xx, xy, yy] = blot.to_round;
            const V dx = (x - middle.x()) * footprint_.window.cell;
            const V dy = (y - middle.y()) * footprint_.window.cell;
            const V bracket = 1 - squared(xx * dx + xy * dy) - squared(xy * dx + yy * dy);
            inside = smooth_max(inside, bracket * (blot.radius * per_cell_ / 2), 0.45F * radius);
        }
        return hn::MulAdd(dirt * (body.dirt * per_cell_),
                          0.15F + 0.85F * smooth_ramp(0.6F, -0.7F, below), inside);
    }

    const Footprint& footprint_;
    float per_cell_;
    std::vector<Segment> segments_;
    std::vector<float> gaps_;
    std::vector<const Segment*> nearby_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
