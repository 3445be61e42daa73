#pragma once

#include "water/simulation/settings.h"

namespace rainshot {

/// Specks of spray on each square metre each second, on a pane that the wind reaches fully.
double spray_rate(double spray, double rain_rate);

/// Roughly how many drops, specks included, land on each square metre each second when every key
/// is at its highest. The simulation's cost follows it.
double peak_landing_rate(const WaterSettings& settings);

}  // namespace rainshot
