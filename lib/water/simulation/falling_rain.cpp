#include "water/simulation/falling_rain.h"

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/weather.h"

namespace rainshot {

// The drops are dealt into cohorts, which are drawn afresh in turn. Each keeps the weather of its
// birth and wraps round the box, so a frame needs no earlier one, and a loop has no seam.
std::vector<FallingDrop> falling_drops(const WaterSetup& setup, double time,
                                       const std::optional<CyclicInterval>& loop,
                                       const Eigen::Vector3d& size, const Eigen::Matrix3d& to_box) {
    using Eigen::Vector3d;
    constexpr int cohorts = 12;
    constexpr double usual_life = 0.4;
    const double lives = loop ? std::ceil(loop->length / usual_life) : 0;
    const double life = loop ? loop->length / lives : usual_life;
    const double start = loop ? loop->start : 0;

    std::vector<FallingDrop> drops;
    for (int cohort = 0; cohort < cohorts; ++cohort) {
        const double delay = (cohort + 0.3) / cohorts;
        const double phase = (time - start) / life - delay;
        const double age = phase - std::floor(phase);
        const double number = std::floor(phase) - (loop ? lives * std::floor(phase / lives) : 0);
        const Weather weather(setup, tick_at(start + (number + delay) * life));
        if (weather.rain_rate <= 0) continue;
        const double sine = std::sin(weather.tilt);
        const double cosine = std::cos(weather.tilt);
        const Vector3d down = to_box * Vector3d(0, -sine, -cosine);
        const Vector3d wind = to_box * Vector3d(weather.wind_across, weather.wind_toward * cosine,
                                                -weather.wind_toward * sine);
        const double slope = physics::size_slope(weather.rain_rate);
        const double count =
            physics::raindrop_concentration(weather.rain_rate) *
            std::exp(-slope * (least_falling_diameter - physics::smallest_raindrop)) * size.prod() /
            cohorts;
        const auto presence = static_cast<float>(std::min(1.0, 20 * std::min(age, 1 - age)));

        Random random(setup.seed, RandomDomain::falling_rain, cohort, static_cast<int64_t>(number));
        for (int i = 0; i < count; ++i) {
            const double diameter =
                std::min(least_falling_diameter + random.exponential() / slope, 6.0_mm);
            const Vector3d velocity = wind + down * physics::fall_speed(diameter);
            Eigen::Array3d place = velocity.array() * (age * life) / size.array();
            for (double& along : place) along += random.uniform();
            drops.push_back({((place - place.floor() - 0.5) * size.array()).cast<float>(),
                             velocity.cast<float>(), static_cast<float>(diameter), presence});
        }
    }
    return drops;
}

}  // namespace rainshot
