#include "water/surface/footprint.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "water/surface/dirt.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/surface/footprint.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "water/surface/contact_line-inl.h"
#include "water/surface/node_grid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

namespace {

/// Makes the shape of one footprint. Lengths here are in cells.
class SurfaceSolver {
public:
    explicit SurfaceSolver(const Footprint& footprint)
        : footprint_(footprint),
          columns_(static_cast<int>(footprint.window.columns)),
          rows_(static_cast<int>(footprint.window.rows)),
          inside_(columns_, rows_, -1),
          sunk_(columns_, rows_),
          streaming_(columns_, rows_),
          bracket_(columns_, rows_),
          scratch_(columns_, rows_) {
        float radius = footprint.body.radius;
        for (const Stretch& stretch : footprint.stretches)
            radius = std::max({radius, 1.5F * stretch.from[2], 1.5F * stretch.to[2]});
        radius_ = std::max(radius / footprint.window.cell, 2.0F);
    }

    SampledShape shape() {
        find_edge();
        solve();
        extend_over_edge();
        sag_and_flatten();
        return sampled();
    }

private:
    struct Place {
        V x, y;
    };

    HWY_INLINE Place place_of(int first) const {
        const V index = counting_from<V>(first);
        const V y = hn::Floor((index + 0.5F) * (1.0F / columns_));
        return {index - y * columns_, y};
    }

    void find_edge() {
        const Footprint::Window& window = footprint_.window;
        DirtMap::get().sample(window.low + window.dirt_offset, window.cell, columns_, rows_,
                              scratch_.data());
        ContactLine line(footprint_);
        for (int i = 0; i < inside_.count(); i += lanes) {
            if (i % NodeGrid::run == 0) {
                const int row = i / columns_;
                const int last_row = (i + NodeGrid::run - 1) / columns_;
                const int column = row == last_row ? i % columns_ : 0;
                line.choose(Vec2f(column, row),
                            Vec2f(row == last_row ? column + NodeGrid::run : columns_, last_row));
            }
            const auto [x, y] = place_of(i);
            const auto [inside, sunk, streaming] = line.at(x, y, scratch_.at(i));
            const V border =
                hn::Min(hn::Min(x, (columns_ - 1.0F) - x), hn::Min(y, (rows_ - 1.0F) - y));
            inside_.set(i, hn::Min(inside, border - 1.5F));
            sunk_.set(i, sunk);
            streaming_.set(i, streaming);
        }
    }

    /// Poisson's equation: the bracket's Laplacian is -4, and it is 0 on the edge. That is the
    /// shape that surface tension gives, and on a disc it is exactly a cap's. The edge is placed
    /// inside its cell, as by Gibou and others (2002). Jacobi's method, with momentum, converges
    /// in a number of steps that goes as the radius.
    void solve() {
        NodeGrid per_diagonal(columns_, rows_);
        std::vector<int> wet_vectors;
        wet_vectors.reserve(inside_.count() / lanes);
        for (int i = 0; i < inside_.count(); i += lanes) {
            const V here = at_least(inside_.at(i), 1e-3F);
            V diagonal = splat<V>(4);
            for (const V other : inside_.neighbours(i))
                diagonal = diagonal - at_most(other, 0) / here;
            const Mask wet = inside_.at(i) > 0;
            if (!hn::AllFalse(Wide(), wet)) wet_vectors.push_back(i);
            per_diagonal.set(i, hn::IfThenElseZero(wet, 1 / diagonal));
            bracket_.set(i, hn::IfThenElseZero(wet, here * (2 * radius_)));
        }
        NodeGrid before = bracket_;
        const float momentum = 2 / (1 + std::min(1.7F / radius_, 0.8F));
        for (int step = 0; step < 2.5F * radius_ + 6; ++step) {
            for (const int i : wet_vectors) {
                const auto [left, right, below, above] = bracket_.neighbours(i);
                before.set(i, lerp(before.at(i),
                                   ((left + right) + (below + above) + 4) * per_diagonal.at(i),
                                   splat<V>(momentum)));
            }
            std::swap(before, bracket_);
        }
    }

    /// Slopes at the edge need values beyond it. The bracket over the level set is smooth there, so
    /// that ratio is spread outwards.
    void extend_over_edge() {
        NodeGrid products(columns_, rows_);
        NodeGrid weights(columns_, rows_);
        for (int i = 0; i < inside_.count(); i += lanes) {
            const V inside = at_least(inside_.at(i), 0);
            const V weight = 1 / (1 + squared(inside));
            products.set(i, bracket_.at(i) * inside * weight);
            weights.set(i, squared(inside) * weight);
        }
        for (int pass = 0; pass < 3; ++pass) {
            products.blur(scratch_);
            weights.blur(scratch_);
        }
        constexpr float faint = 1e-5F;
        for (int i = 0; i < inside_.count(); i += lanes) {
            const V ratio = (products.at(i) + faint * 3 * radius_) / (weights.at(i) + faint);
            bracket_.set(i, lerp(inside_.at(i) * ratio, bracket_.at(i),
                                 smooth_ramp(0, 2.5F, inside_.at(i))));
        }
    }

    /// A drop leans downhill. A stream drains to a ribbon, which keeps its edges but is flat
    /// between.
    void sag_and_flatten() {
        const Footprint::Body& body = footprint_.body;
        const float cell = footprint_.window.cell;
        const Vec2f centre = (body.centre - footprint_.window.low) / cell;
        const Vec2f lean = body.radius > 0 ? Vec2f(body.lean * cell / body.radius) : Vec2f::Zero();
        const auto per_ribbon = static_cast<float>(square(cell / 1.4_mm));
        for (int i = 0; i < inside_.count(); i += lanes) {
            const auto [x, y] = place_of(i);
            const V bracket = bracket_.at(i);
            const V tilt =
                at_least(1 + (x - centre.x()) * lean.x() + (y - centre.y()) * lean.y(), 0.3F);
            const V ribbon = 1 / (1 + at_least(bracket, 0) * per_ribbon);
            bracket_.set(i, bracket * lerp(tilt, ribbon, streaming_.at(i)));
        }
    }

    SampledShape sampled() const {
        const float cell = footprint_.window.cell;
        SampledShape shape{columns_, rows_, cell, 0,
                           std::vector<SampledShape::Node>(inside_.count())};
        V highest = splat<V>(0);
        for (int i = 0; i < inside_.count(); i += lanes) {
            const auto [x, y] = place_of(i);
            const V here = bracket_.at(i);
            const auto [left, right, below, above] = bracket_.neighbours(i);
            const auto slope = [&](V place, int size, V low, V high) HWY_ATTR {
                return hn::IfThenElse(
                           place < 0.5F, high - here,
                           hn::IfThenElse(place > size - 1.5F, here - low, 0.5F * (high - low))) *
                       cell;
            };
            const V sunk = sunk_.at(i);
            hn::StoreInterleaved4(here * square(cell), slope(x, columns_, left, right),
                                  slope(y, rows_, below, above), sunk * cell, Wide(),
                                  shape.nodes[i].data());
            highest = hn::Max(highest, hn::Sqrt(squared(sunk) + at_least(here, 0)) - sunk);
        }
        shape.height = 1.02F * cell * hn::GetLane(hn::MaxOfLanes(Wide(), highest));
        return shape;
    }

    const Footprint& footprint_;
    int columns_;
    int rows_;
    float radius_;  ///< Of the widest water.
    NodeGrid inside_, sunk_, streaming_, bracket_, scratch_;
};

}  // namespace

SampledShape shape_of(const Footprint& footprint) {
    return SurfaceSolver(footprint).shape();
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(shape_of);

uint64_t Footprint::hash() const {
    uint64_t all = hash_of_bytes(body, hash_of_bytes(window));
    for (const Blot& blot : blots()) all = hash_of_bytes(blot, all);
    for (const Stretch& stretch : stretches) all = hash_of_bytes(stretch, all);
    return all;
}

SampledShape Footprint::shape() const {
    return HWY_DYNAMIC_DISPATCH(shape_of)(*this);
}

}  // namespace rainshot
#endif
