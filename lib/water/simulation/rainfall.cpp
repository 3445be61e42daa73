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

Vec2 turned(const Vec2& direction, double angle) {
    return direction * std::cos(angle) + perpendicular(direction) * std::sin(angle);
}

/// Finds the smallest drop that the weather can move. With wind there is no closed form, so this
/// bisects.
Drop smallest_runner(const PaneSettings& pane, const Weather& weather) {
    const double grip = physics::pinning_force(1, pane.advancing_angle, pane.receding_angle);
    const double unit_volume = physics::cap_volume(1, pane.mean_angle());
    Drop drop;
    double low = 0.3_mm;
    double high = 30.0_mm;
    for (int i = 0; i < 12; ++i) {
        drop.radius = (low + high) / 2;
        drop.volume = unit_volume * drop.radius * square(drop.radius);
        (weather.drive(drop).norm() > grip * drop.radius ? high : low) = drop.radius;
    }
    return drop;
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
    const Vec2 ahead = turned(impact.sliding_velocity.normalized(), 0.2 * random.normal());
    const auto dash = [&](double chance, double longest) -> Vec2 {
        if (!random.chance(chance * glancing)) return Vec2::Zero();
        const double log_aspect = std::log(random.uniform(1.5, longest));
        return turned(ahead, 0.1 * random.normal()) * log_aspect;
    };

    const double vigour =
        physics::splash_number(impact.diameter, impact.normal_speed) / physics::splash_threshold;
    const double typical = settings.rain.splash.at(weather.frame) * std::min(1 + 2 * vigour, 12.0);
    const int count = vigour > 1 ? std::min(random.poisson(typical), most_satellites) : 0;
    const double thrown = count > 0 ? random.uniform(0.05, 0.25) * volume : 0;

    // Surface tension pulls a large splat round again.
    const double small = 1 - smoothstep(0.6_mm, 1.3_mm, impact.diameter);
    drops.push_back(landed_drop(impact.key, impact.position, volume - thrown, settings, weather,
                                dash(0.7 * small, 3.2)));

    std::array<double, most_satellites> weights{};
    double total = 0;
    for (int i = 0; i < count; ++i) {
        weights[i] = 0.05 + square(random.exponential());
        total += weights[i];
    }
    // A glancing drop skips, and leaves a line of specks in place of a fan.
    const bool skips = random.chance(0.7 * glancing);
    double distance = drops.back().bounding_radius;
    for (int i = 0; i < count; ++i) {
        const double bearing = random.normal() * (skips ? 0.04 : 2.2 - 2 * glancing);
        distance = skips ? distance + impact.diameter * random.uniform(0.8, 1.8)
                         : impact.diameter * random.uniform(2, 9);
        drops.push_back(
            landed_drop(mix(impact.key, i), impact.position + turned(ahead, bearing) * distance,
                        thrown * weights[i] / total, settings, weather, dash(0.9, 4.5)));
    }
}

void add_spray(const WaterSetup& setup, const Weather& weather, std::vector<Drop>& drops) {
    const WaterSettings& settings = setup.settings;
    const double exposure = std::min(1.0, weather.wind_toward / 2 + std::cos(weather.tilt));
    const double expected = spray_rate(settings.rain.spray.at(weather.frame), weather.rain_rate) *
                            exposure * setup.pane.size().prod() * tick_length;
    const int count =
        Random(setup.rain_seed(), RandomDomain::spray, weather.tick).poisson(expected);
    for (int i = 0; i < count; ++i) {
        drops.push_back(
            random_drop(hash_of(setup.rain_seed(), RandomDomain::spray, weather.tick, i),
                        settings.drops.micro_radius, setup, weather));
    }
}

void add_inflow(const WaterSetup& setup, const Weather& weather, std::vector<Drop>& drops) {
    constexpr double most_per_width = 60;  // This is in runners per second and metre.
    const WaterSettings& settings = setup.settings;
    const double flow_per_width =
        settings.rain.runners.at(weather.frame) * settings.rain.catch_ratio.at(weather.frame) *
        physics::water_flux(weather.rain_rate, weather.wind_toward, weather.tilt) *
        settings.pane.glass_above;
    if (flow_per_width <= 0) return;

    const Drop smallest = smallest_runner(settings.pane, weather);
    const Vec2 heading = weather.drive(smallest).normalized();
    const double top_width = setup.pane.size().x() * std::abs(heading.y());
    const double width = top_width + setup.pane.size().y() * std::abs(heading.x());
    // Where runners would crowd, they have already merged on their way.
    const double mean_volume = std::max(1.15 * smallest.volume, flow_per_width / most_per_width);
    const double expected = flow_per_width * width * tick_length / mean_volume;
    const int count =
        Random(setup.rain_seed(), RandomDomain::inflow, weather.tick).poisson(expected);
    for (int i = 0; i < count; ++i) {
        const uint64_t key = hash_of(setup.rain_seed(), RandomDomain::inflow, weather.tick, i);
        Random random(key);
        Vec2 position = point_in(setup.pane, random);
        if (random.chance(top_width / width)) {
            position.y() = setup.pane.high.y();
        } else {
            position.x() = heading.x() > 0 ? setup.pane.low.x() : setup.pane.high.x();
        }
        const double volume = mean_volume * (0.7 + 0.3 * random.exponential());
        drops.push_back(landed_drop(key, position, volume, settings, weather));
        drops.back().velocity = heading * 30.0_mm;
    }
}

}  // namespace rainshot
