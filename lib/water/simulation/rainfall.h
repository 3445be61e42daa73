#pragma once

#include <vector>

#include "water/simulation/drop.h"
#include "water/simulation/weather.h"

// What reaches the pane. It depends on the seed and the tick alone, never on the water there.
namespace rainshot {

/// A raindrop at the moment it meets the glass.
struct Impact {
    uint64_t key = 0;
    Vec2 position = Vec2::Zero();
    double diameter = 0;
    double normal_speed = 0;
    Vec2 sliding_velocity = Vec2::Zero();
};

std::vector<Impact> impacts_during(const WaterSetup& setup, const Weather& weather);

/// Appends the drop that an impact leaves, and then its specks. Their volumes sum to the
/// raindrop's. A large drop still has a velocity, and skids on.
void add_splat(const Impact& impact, const WaterSettings& settings, const Weather& weather,
               std::vector<Drop>& drops);

/// Appends the fine spray that settles during a tick.
void add_spray(const WaterSetup& setup, const Weather& weather, std::vector<Drop>& drops);

}  // namespace rainshot
