#pragma once

#include <vector>

#include "water/simulation/water.h"
#include "water/surface/fog.h"
#include "water/surface/primitive.h"

namespace rainshot {

/// The shape of all the water in one frame.
struct Surface {
    std::vector<Primitive> primitives;
    Fog fog;
};

/// Replaces `primitives` with those of `water`, for a shutter that is open this long.
void shape_water(const Water& water, double shutter_time, std::vector<Primitive>& primitives);

/// The time since a runner passed, in steps. They are staggered from runner to runner, and leave
/// the picture of its track unchanged in between.
double stepped_age(const Track& track, const TrackPoint& point, double time, double step);

}  // namespace rainshot
