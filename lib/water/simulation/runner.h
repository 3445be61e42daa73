#pragma once

#include "water/simulation/drop_field.h"

// How a long-range runner keeps to its route through one patch's water. The drops that it swallows
// swell it and pull it aside for a while, but less so near a seam, where two patches must agree.
namespace rainshot {

/// The runner as it enters the patch.
DropBody runner_on(const Passage& passage, const WaterSetup& setup, const Weather& weather);

/// Moves and resizes it for this tick.
void follow_route(Drop& drop, RunState& run, const WaterSetup& setup, const Weather& weather);

/// Draws it towards a drop that it is about to swallow.
void lure(const Drop& runner, RunState& run, const Drop& swallowed);

}  // namespace rainshot
