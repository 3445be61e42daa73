#pragma once

#include "water/simulation/weather.h"

// The water that a blade carries. A blade crosses many patches, which tell each other nothing. So
// it carries what the rain brings, on average, to the glass that it has swept.
namespace rainshot {

/// This share of it is shed on the glass. The rest is flung off, or dries as a film.
inline constexpr double share_shed = 0.3;

/// Appends what one wiper sheds during a tick: beads from its tip, and a ridge where it turns.
void add_shed_water(const WaterSetup& setup, size_t index, const Weather& weather,
                    std::vector<Drop>& drops);

/// Takes away the streams that a blade has crossed, and adds each blade's bow wave in `area`.
void show_wiping(const WaterSetup& setup, const Box& area, Water& water);

}  // namespace rainshot
