#pragma once

#include <vector>

#include "base/core/bins.h"
#include "water/simulation/water.h"
#include "water/surface/footprint.h"

namespace rainshot {

/// The time since a runner passed, in steps, which leave the picture of its track unchanged in
/// between. They are staggered from runner to runner, and along each.
double stepped_age(const Track& track, const TrackPoint& point, double time, double step);

/// The streams that are flowing, sorted into squares that are fixed to the glass.
class Streams {
public:
    static constexpr double square_size = 8.0_mm;

    /// `margin` is how far a stream's water can lie beyond its hull.
    Streams(const Water& water, double time_step, double margin);

    /// Those whose water may lie in `area`, strand by strand.
    std::vector<Stretch> meeting(const Box& area) const;
    bool touch(const Capsule& shape) const;
    /// The squares that hold any.
    std::vector<Box> squares() const;

private:
    CellRange range_of(const Box& area) const;
    /// Calls `visit(index)` for each stretch in the squares of `area`, once for each square.
    template <class Visit>
    void each_near(const Box& area, Visit visit) const;

    double margin_;
    std::vector<Stretch> stretches_;
    CellRange all_{0, 0, 0, 0};
    Bins bins_;
};

/// Splits stretches into the sets that come within `gap` of each other, keeping their order.
std::vector<std::vector<Stretch>> connected_sets(const std::vector<Stretch>& stretches, double gap);

}  // namespace rainshot
