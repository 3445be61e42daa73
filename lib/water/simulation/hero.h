#pragma once

#include "water/simulation/drop_field.h"
#include "water/simulation/weather.h"

namespace rainshot {

/// A drop that lands, waits and runs as the shot directs.
class Hero {
public:
    Hero(const WaterSetup& setup, int index);

    Vec2 position() const { return {settings_.position[0], settings_.position[1]}; }
    int64_t land_tick() const { return land_tick_; }
    DropBody landing(const WaterSettings& settings, const Weather& weather) const;
    bool held(const Weather& weather) const;
    /// The most water that it keeps while held. The rest drains away.
    double capacity() const;

    /// Returns the velocity after release. A hero follows its path and then runs downhill, with
    /// stick-slip motion like any runner's.
    Vec2 slide(const Drop& drop, RunState& run, const Weather& weather);

private:
    HeroSettings settings_;
    int index_;
    uint64_t key_;
    double volume_;
    int64_t land_tick_;
    int64_t release_tick_;
    std::vector<Vec2> path_;
    size_t next_point_ = 0;
};

}  // namespace rainshot
