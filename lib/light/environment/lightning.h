#pragma once

#include <optional>

#include "light/environment/weather_settings.h"
#include "water/simulation/clock.h"
#include "water/simulation/cyclic_time.h"

namespace rainshot {

/// The lightning during one frame.
struct Flash {
    double strength = 0;
    double across = 0;  ///< Its place in the sky, from 0 at the view's left edge to 1 at its right.

    bool operator==(const Flash&) const = default;
};

Flash flash_at(const WeatherSettings& weather, int frame, const RainClock& clock, uint64_t seed,
               const std::optional<CyclicInterval>& loop);

}  // namespace rainshot
