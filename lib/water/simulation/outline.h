#pragma once

#include "water/simulation/drop.h"
#include "water/simulation/weather.h"

// How wetted outlines form and change. Contact lines stick, so an outline is a drop's history.
namespace rainshot {

/// The stretch of a lobe that is longer along `direction`.
Complex stretch_along(const Vec2& direction, double log_aspect);

/// A drop as it lands: scaled at random, snagged and sagging. `dash` is the direction of a
/// glancing impact, times the log of the length over width that it leaves.
Drop landed_drop(uint64_t key, const Vec2& position, double volume, const WaterSettings& settings,
                 const Weather& weather, const Vec2& dash = Vec2::Zero());

/// One drop with the volume and momentum of both, and the identity of `keeper`.
Drop merged(const Drop& keeper, const Drop& other, const WaterSettings& settings,
            const Weather& weather);

/// Draws a drop that has slid `step` further into the shape of a runner's head.
void streamline(Drop& drop, double step, uint64_t pattern, double travelled,
                const WaterSettings& settings, const Weather& weather);

}  // namespace rainshot
