#pragma once

#include "base/core/grid.h"
#include "water/simulation/drop_field.h"
#include "water/simulation/weather.h"

namespace rainshot {

/// How the pane holds and steers water: fixed patches of dirt, and the wet tracks of runners.
class Glass {
public:
    explicit Glass(const WaterSetup& setup);

    /// The force that a drop at rest must overcome to move along `heading`.
    double hold(const Drop& drop, const Vec2& heading, double time) const;
    /// The least that `hold` can be, wet or dry.
    double least_hold(const Drop& drop) const;

    /// Updates a run's speed and bearing, and returns its velocity: zero once it has stopped.
    Vec2 slide(const Drop& drop, RunState& run, const Weather& weather) const;

    void wet(const Track& track);

private:
    double grip(const Vec2& point) const;
    double wetness(const Vec2& point, double time) const;
    double steering(const Drop& drop, const RunState& run, const Vec2& down, double time) const;

    PaneSettings pane_;
    double hold_per_radius_;
    uint64_t dirt_key_;
    Grid<float> wetted_at_;
};

}  // namespace rainshot
