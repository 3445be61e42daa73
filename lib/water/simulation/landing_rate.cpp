#include "water/simulation/landing_rate.h"

#include <cmath>

#include "water/simulation/physics.h"

namespace rainshot {

double spray_rate(double spray, double rain_rate) {
    constexpr double per_area_in_steady_rain = 1500;
    return spray * per_area_in_steady_rain * std::sqrt(rain_rate / (5 * unit::mm_per_hour));
}

double peak_landing_rate(const WaterSettings& settings) {
    constexpr double specks_per_splash = 5;
    const RainSettings& rain = settings.rain;
    const double speed = settings.wind.toward.highest() + settings.vehicle.speed.highest() +
                         physics::fastest_fall * std::cos(settings.pane.tilt.lowest());
    const double impacts =
        rain.catch_ratio.highest() * physics::raindrop_concentration(rain.rate.highest()) * speed;
    return impacts * (1 + specks_per_splash * rain.splash.highest()) +
           spray_rate(rain.spray.highest(), rain.rate.highest());
}

}  // namespace rainshot
