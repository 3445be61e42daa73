#pragma once

#include <optional>

#include "water/simulation/drop_field.h"
#include "water/simulation/weather.h"

namespace rainshot {

/// What a runner leaves over one short stretch.
struct Trail {
    Track track;
    /// The part of the stream that does not drain into the head.
    std::optional<Drop> bead;
    double bead_time = 0;
};

/// It is below the radius, so that the head always covers the end of its stream.
inline double track_spacing(double head_radius) {
    return 0.7 * head_radius;
}

/// Lays the next stretch, if the runner has gone far enough for one.
std::optional<Trail> lay_trail(const Drop& drop, RunState& run, const WaterSettings& settings,
                               const Weather& weather);

}  // namespace rainshot
