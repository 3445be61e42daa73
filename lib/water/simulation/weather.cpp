#include "water/simulation/weather.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr double hardest_braking = 10;

double airflow_force(const WaterSettings& settings, double speed) {
    return physics::wind_force(1, settings.pane.mean_angle(), airflow_share * speed);
}

}  // namespace

int64_t tick_at(double time) {
    // A frame that falls on a tick must not be rounded past it.
    return static_cast<int64_t>(std::ceil(time * ticks_per_second - 1e-6));
}

int64_t first_tick(const WaterSetup& setup) {
    return tick_at(-std::max(setup.settings.rain.pre_roll, 1.0));
}

double strongest_wind_force(const WaterSettings& settings) {
    const double wind = std::max(-settings.wind.across.lowest(), settings.wind.across.highest());
    return physics::wind_force(1, settings.pane.mean_angle(),
                               wind * (1 + settings.wind.gusts.highest())) +
           airflow_force(settings, settings.vehicle.speed.highest());
}

double heaviest_weight(const WaterSettings& settings) {
    const VehicleSettings& vehicle = settings.vehicle;
    const double braking = vehicle.speed.varies() ? hardest_braking : 0;
    const double cornering = std::max(-vehicle.cornering.lowest(), vehicle.cornering.highest());
    return physics::density *
           (physics::gravity * std::sin(settings.pane.tilt.highest()) + braking + cornering);
}

Weather::Weather(const WaterSetup& setup, int64_t at_tick)
    : tick(at_tick),
      time(static_cast<double>(at_tick) / ticks_per_second),
      frame(setup.clock.frame_at(std::max(time, 0.0))) {
    const WaterSettings& settings = setup.settings;
    const auto gust = [&](int axis) {
        const uint64_t key = hash_of(setup.seed, RandomDomain::gust, axis);
        const double swing = 0.7 * noise(key, time / 2.3) + 0.3 * noise(~key, time / 0.6);
        return 1 + settings.wind.gusts.at(frame) * swing;
    };
    rain_rate = settings.rain.rate.at(frame);
    const VehicleSettings& vehicle = settings.vehicle;
    const double speed = vehicle.speed.at(frame);
    wind_toward = settings.wind.toward.at(frame) * gust(0) + speed;
    wind_across = settings.wind.across.at(frame) * gust(1);
    tilt = settings.pane.tilt.at(frame);
    const double gain =
        time < 0 ? 0 : vehicle.speed.at({frame, 0.5}) - vehicle.speed.at({frame, -0.5});
    const double acceleration =
        std::clamp(gain * setup.clock.rate.per_second(), -hardest_braking, hardest_braking);
    weight_per_volume =
        physics::density * Vec2(-vehicle.cornering.at(frame),
                                acceleration * std::cos(tilt) - physics::gravity * std::sin(tilt));
    airflow_force_per_area = speed > 0 ? airflow_force(settings, speed) : 0;
    wind_force_per_area = physics::wind_force(1, settings.pane.mean_angle(), wind_across);
}

Vec2 Weather::pull(const Drop& drop) const {
    return drive(drop) / (physics::density * physics::gravity * drop.volume);
}

}  // namespace rainshot
