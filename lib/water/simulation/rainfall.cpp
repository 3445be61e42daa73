#include "water/simulation/rainfall.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/core/random.h"
#include "water/simulation/landing_rate.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/scatter.h"

namespace rainshot {
namespace {

constexpr double largest_raindrop = 6.0_mm;
constexpr int most_satellites = 24;
// A chain stays within the reach of the patch that it lands in.
constexpr double longest_chain = 30.0_mm;
constexpr double least_diameter_to_skid = 1.35_mm;
constexpr double fastest_skid = 0.16;

Vec2 turned(const Vec2& direction, double angle) {
    return direction * std::cos(angle) + perpendicular(direction) * std::sin(angle);
}

}  // namespace

std::vector<Impact> impacts_during(const WaterSetup& setup, const Weather& weather) {
    const WaterSettings& settings = setup.settings;
    const double sine = std::sin(weather.tilt);
    const double cosine = std::cos(weather.tilt);
    const double gusts = settings.wind.gusts.at(weather.frame);
    // Impacts are a Poisson process, sampled by thinning: candidates come at the highest rate, and
    // rejection sampling brings them down to the true one.
    const double fastest =
        (weather.wind_toward * sine + physics::fastest_fall * cosine) * (1 + gusts);
    const double expected = settings.rain.catch_ratio.at(weather.frame) *
                            physics::raindrop_concentration(weather.rain_rate) * fastest *
                            setup.pane.size().prod() * tick_length;

    std::vector<Impact> impacts;
    const int count =
        Random(setup.rain_seed(), RandomDomain::raindrop, weather.tick).poisson(expected);
    for (int i = 0; i < count; ++i) {
        Impact impact{.key = hash_of(setup.rain_seed(), RandomDomain::raindrop, weather.tick, i)};
        Random random(impact.key);
        impact.position = point_in(setup.pane, random);
        const double excess = random.exponential() / physics::size_slope(weather.rain_rate);
        impact.diameter = std::min(physics::smallest_raindrop + excess, largest_raindrop);
        const double fall = physics::fall_speed(impact.diameter);
        impact.normal_speed = weather.wind_toward * sine + fall * cosine;
        impact.sliding_velocity = {weather.wind_across, weather.wind_toward * cosine - fall * sine};

        // Gusts bring the rain in sheets, which the wind carries across the pane.
        const double drift = 0.1 * settings.wind.across.at(weather.frame) * weather.time;
        const double sheet = noise(hash_of(setup.seed, RandomDomain::gust),
                                   (impact.position.x() - drift) / 0.15, weather.time / 1.5);
        if (random.chance(impact.normal_speed * (1 + gusts * sheet) / fastest)) {
            impacts.push_back(impact);
        }
    }
    return impacts;
}

void add_splat(const Impact& impact, const WaterSettings& settings, const Weather& weather,
               std::vector<Drop>& drops) {
    Random random(impact.key, RandomDomain::raindrop);
    const double volume = pi / 6 * impact.diameter * square(impact.diameter);
    const double sliding = impact.sliding_velocity.norm();
    const double glancing = sliding / (sliding + impact.normal_speed);
    const Vec2 ahead = turned(impact.sliding_velocity.normalized(), 0.24 * random.normal());

    const double vigour =
        physics::splash_number(impact.diameter, impact.normal_speed) / physics::splash_threshold;
    // A glancing drop skims the glass, and leaves a chain of specks in place of a fan.
    const bool skims = random.chance(1.3 * glancing * smoothstep(0.7_mm, 1.5_mm, impact.diameter));
    const double typical = settings.rain.splash.at(weather.frame) *
                           (skims ? std::min(4 + 3 * vigour, 16.0) : std::min(0.6 * vigour, 6.0));
    const int count = vigour > 1 ? std::min(random.poisson(typical), most_satellites) : 0;
    const double thrown = count == 0 ? 0 : volume * random.uniform(0.05, 0.25) * (skims ? 2 : 0.5);
    const double chain =
        skims ? std::min(count * impact.diameter * random.uniform(1.1, 2.2), longest_chain) : 0;

    const Vec2 end = impact.position + ahead * chain / 3;
    const Vec2 dash =
        ahead * glancing * random.uniform(0, blend(0.2, 1.5, settings.pane.wetting()));
    drops.push_back(landed_drop(impact.key, end, volume - thrown, settings, weather, dash));
    if (impact.diameter > least_diameter_to_skid) {
        drops.back().velocity =
            ahead * std::min(glancing * impact.diameter * random.uniform(50, 170), fastest_skid);
    }
    const double radius = drops.back().bounding_radius;

    // A chain's specks dwindle away from the drop.
    std::array<double, most_satellites> weights{};
    double total = 0;
    for (int i = 0; i < count; ++i) {
        weights[i] = std::exp(skims ? 0.7 * random.normal() - 2.2 * i / count : random.normal());
        total += weights[i];
    }
    for (int i = 0; i < count; ++i) {
        const double bearing = random.normal() * (skims ? 0.008 : 2.2 - 2 * glancing);
        const double distance =
            skims ? -radius - chain * (i + random.uniform(0.6, 1.2)) / (count + 1)
                  : std::min(impact.diameter * random.uniform(2, 9), longest_chain / 2);
        drops.push_back(landed_drop(mix(impact.key, i), end + turned(ahead, bearing) * distance,
                                    thrown * weights[i] / total, settings, weather));
    }
}

void add_spray(const WaterSetup& setup, const Weather& weather, std::vector<Drop>& drops) {
    const WaterSettings& settings = setup.settings;
    const double exposure = std::min(1.0, weather.wind_toward / 2 + std::cos(weather.tilt));
    // Half of the candidates are kept.
    const double expected = 2 *
                            spray_rate(settings.rain.spray.at(weather.frame), weather.rain_rate) *
                            exposure * setup.pane.size().prod() * tick_length;
    const int count =
        Random(setup.rain_seed(), RandomDomain::spray, weather.tick).poisson(expected);
    for (int i = 0; i < count; ++i) {
        const Drop speck =
            random_drop(hash_of(setup.rain_seed(), RandomDomain::spray, weather.tick, i),
                        settings.drops.micro_radius, setup, weather);
        // Eddies bring spray to some parts of the glass more than to others.
        const double eddy = noise(hash_of(setup.seed, RandomDomain::spray),
                                  speck.position.x() / 17.0_mm, speck.position.y() / 30.0_mm);
        if (Random(speck.key, RandomDomain::spray).chance(smoothstep(-0.8, 0.8, eddy)))
            drops.push_back(speck);
    }
}

}  // namespace rainshot
