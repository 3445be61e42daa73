#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "water/simulation/route.h"

namespace rainshot {

/// One runner's way through one patch and its margin.
struct Passage {
    std::shared_ptr<const Route> route;
    uint64_t key = 0;  ///< Unlike the route's, it differs on each lap of a loop.
    uint32_t id = 0;
    double departed = 0;
    double last_age = 0;
    bool ends = false;  ///< The route ends at `last_age`, and does not merely leave the patch.
};

/// The ticks of a loop's period.
struct TickCycle {
    int64_t first = 0;
    int64_t count = 1;
};

/// The long-range runners that cross one patch. They set out anywhere on the glass or beyond it, as
/// a Poisson process that depends on the seed alone. A route ends just short of a parked hero or of
/// an earlier runner, so nothing that happens in one patch need be told to the next.
class Traffic {
public:
    /// With a `cycle`, the same runners set out on every lap.
    Traffic(const WaterSetup& setup, std::optional<TickCycle> cycle);

    /// Returns the runners that have reached the patch since the last call.
    std::vector<Passage> arrivals(const WaterSetup& setup, const Weather& weather,
                                  const Exclusion& exclusion);

private:
    void dispatch(const WaterSetup& setup, int64_t tick, const Weather& weather,
                  const Exclusion& exclusion);
    void book(Passage passage, const WaterSetup& setup);
    double age_at_hero(const Passage& passage, const WaterSetup& setup) const;
    double furthest_aside(double length) const;
    Box reach_of(const Box& area, double length, double way) const;

    std::optional<TickCycle> cycle_;
    int64_t next_tick_;
    double sideways_;  ///< The most of its length that a route may go to one side.
    bool climbs_;      ///< A vehicle's speed may drive routes up the glass.
    Box zone_;         ///< Runners are simulated in here.
    Box catchment_;    ///< Those that reach the zone can meet others in here.
    std::deque<Passage> under_way_;
    std::multimap<int64_t, Passage> due_;
};

}  // namespace rainshot
