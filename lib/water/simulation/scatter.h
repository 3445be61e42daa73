#pragma once

#include "base/core/random.h"
#include "water/simulation/drop_field.h"
#include "water/simulation/exclusion.h"
#include "water/simulation/weather.h"

namespace rainshot {

Vec2 point_in(const Box& area, Random& random);

/// A drop anywhere on the pane, with a log-normal radius.
Drop random_drop(uint64_t key, double median_radius, const WaterSetup& setup,
                 const Weather& weather);

/// Places the starting drops by rejection sampling, which is the dart throwing of Poisson disc
/// sampling with unequal radii. The large ones go down largest first, and then the micro-droplets
/// between them. A drop that finds no room in a few tries is left out.
void scatter_starting_drops(const WaterSetup& setup, const Weather& weather,
                            const Exclusion& exclusion, DropField& field);

}  // namespace rainshot
