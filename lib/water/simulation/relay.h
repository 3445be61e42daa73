#pragma once

#include "water/simulation/drop_field.h"

namespace rainshot {

/// How the runners of one patch take over from those of the next. In a band along each seam, one
/// patch's runners drain away into their streams, each at a place of its own, and the
/// other's swell from specks. Glass that is all one patch has no relay.
class Relay {
public:
    explicit Relay(const WaterSetup& setup);

    /// Makes a body of a runner that comes from upstream, and is on the pane's edge.
    DropBody entering(Drop drop) const;

    /// Decides whether a runner now begins to drain away.
    void judge(const Drop& drop, RunState& run) const;

    /// Takes a runner that swells or drains through one tick, and returns its velocity: zero once
    /// it has drained.
    static Vec2 carry(Drop& drop, RunState& run, const Vec2& heading);

private:
    Box glass_;
    Box births_;
    Box last_chance_;
    double mean_run_;
};

}  // namespace rainshot
