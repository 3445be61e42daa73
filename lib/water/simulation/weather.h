#pragma once

#include <cstdint>

#include "water/simulation/water.h"

namespace rainshot {

inline constexpr int ticks_per_second = 240;
inline constexpr double tick_length = 1.0 / ticks_per_second;

/// The first tick at or after `time`.
int64_t tick_at(double time);

/// It is at least a second early, so that frame 0 exists.
int64_t first_tick(const WaterSetup& setup);

/// The air at the height of a drop has this share of a vehicle's speed. It makes drops climb a
/// usual windscreen from about 20 m/s, as real ones do.
inline constexpr double airflow_share = 0.55;

/// The most that the wind ever pushes a drop, over the square of its radius.
double strongest_wind_force(const WaterSettings& settings);

/// The most that a drop's weight ever pulls along the pane, over its volume.
double heaviest_weight(const WaterSettings& settings);

/// The conditions during one tick.
struct Weather {
    int64_t tick = 0;
    double time = 0;
    double frame = 1;  ///< Keyframes are read at this frame, which stands still in the pre-roll.
    double rain_rate = 0;
    double wind_toward = 0;  ///< It includes any vehicle's speed.
    double wind_across = 0;
    double tilt = 0;
    Vec2 weight_per_volume;          ///< Along the pane, with any vehicle's braking and cornering.
    double wind_force_per_area = 0;  ///< The area is the square of a drop's radius.
    double airflow_force_per_area = 0;  ///< The same for the air that a vehicle parts.

    Weather(const WaterSetup& setup, int64_t at_tick);

    /// The force that moves a drop along the pane.
    Vec2 drive(const Drop& drop) const {
        // The air goes up a windscreen, and fans out from its middle.
        constexpr double fan_depth = 0.7;
        Vec2 air(wind_force_per_area, 0);
        if (airflow_force_per_area > 0)
            air += Vec2(drop.position.x(), fan_depth).normalized() * airflow_force_per_area;
        return air * square(drop.radius) + weight_per_volume * drop.volume;
    }
    /// Returns `drive` divided by the drop's weight.
    Vec2 pull(const Drop& drop) const;
};

}  // namespace rainshot
