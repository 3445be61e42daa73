#include "water/simulation/bow_wave.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr double share_shed_at_tip = 0.25;
constexpr double share_carried = share_shed - share_shed_at_tip;
constexpr double tip_bead = 5 * unit::microlitre;
constexpr double ridge_spacing = 8.0_mm;
constexpr double largest_part = 60 * unit::microlitre;

/// A wiper's ridge has this id, and the parts of its bow wave count down from it.
uint32_t first_id_of(size_t wiper) {
    return first_event_id - 2 - 256 * static_cast<uint32_t>(wiper);
}

/// The mean depth of the water on the glass that one stroke of a cycle sweeps.
double depth_swept(const WaterSetup& setup, const Wiper& wiper, const Wiper::Cycle& cycle,
                   bool outwards, const Weather& weather) {
    // After this long, water runs off as fast as it lands.
    constexpr double longest_rest = 12;
    const std::optional<Wiper::Cycle> last = wiper.cycle_before(cycle);
    const double rest = last ? std::min(cycle.start - last->end(), longest_rest) : longest_rest;
    return setup.settings.rain.catch_ratio.at(weather.frame) *
           physics::water_flux(weather.rain_rate, weather.wind_toward, weather.tilt) *
           (cycle.duration / 2 + (outwards ? rest : 0));
}

/// Visits the radius and the volume of each part of the water along a blade, which is uneven.
template <class Visit>
void each_part(const Wiper& wiper, uint64_t key, double depth, double angle_swept, Visit visit) {
    const auto count = static_cast<int>((wiper.tip() - wiper.heel()) / ridge_spacing);
    for (int i = 0; i < count; ++i) {
        const double radius = wiper.heel() + (i + 0.5) * ridge_spacing;
        const double lump =
            std::max(1 + 0.9 * noise(key, i / 4.3) + 0.6 * noise(~key, i / 1.3), 0.0);
        const double volume = share_carried * depth * radius * angle_swept * ridge_spacing * lump;
        if (volume > 0.05 * unit::microlitre) visit(i, radius, std::min(volume, largest_part));
    }
}

void add_bow_wave(const WaterSetup& setup, size_t index, const Box& area, Water& water) {
    const Wiper& wiper = setup.wipers[index];
    const std::optional<Wiper::Cycle> cycle = wiper.cycle_at(water.time);
    if (!cycle || water.time >= cycle->end()) return;
    const bool outwards = water.time < cycle->turn();
    const double angle = wiper.angle_at(water.time);
    const double turning = wiper.sweep() * pi / cycle->duration *
                           std::sin(2 * pi * (water.time - cycle->start) / cycle->duration);
    const double depth =
        depth_swept(setup, wiper, *cycle, outwards, Weather(setup, tick_at(water.time)));
    const double contact_angle = std::min(setup.settings.pane.mean_angle(), pi / 2);
    const uint64_t key = hash_of(setup.seed, RandomDomain::wiper, index, outwards);
    const auto add = [&](int part, double radius, double volume) {
        Drop drop = spherical_cap(mix(key, part), Vec2::Zero(), volume, contact_angle);
        drop.resize(std::min(volume, physics::cap_volume(0.49 * ridge_spacing, contact_angle)));
        const double at = angle + (outwards ? 1 : -1) * (Wiper::half_width + drop.radius) / radius;
        drop.position = wiper.point_at(radius, at);
        if (!area.contains(drop.position) || !setup.glass().contains(drop.position)) return;
        // The parts are drawn out along the blade until they join.
        const double longer = std::clamp(0.7 * ridge_spacing / drop.radius, 1.0, 3.0);
        drop.lobe_storage[0].stretch =
            stretch_along(wiper.point_at(radius + 1, at) - drop.position, 2 * std::log(longer));
        drop.measure();
        drop.velocity = (wiper.point_at(radius, at + 1e-3) - drop.position) * (turning / 1e-3);
        drop.id = first_id_of(index) - 1 - part;
        water.drops.push_back(drop);
    };
    each_part(wiper, key, depth, outwards ? angle : wiper.sweep() - angle, add);
}

/// The thread of water that joins a ridge's beads for a moment after each turn.
void add_ridge(const WaterSetup& setup, size_t index, const Box& area, Water& water) {
    constexpr double step = 3.0_mm;
    const Wiper& wiper = setup.wipers[index];
    std::optional<Wiper::Cycle> cycle = wiper.cycle_at(water.time);
    if (cycle && cycle->turn() > water.time) cycle = wiper.cycle_before(*cycle);
    if (!cycle) return;
    const double depth =
        depth_swept(setup, wiper, *cycle, true, Weather(setup, tick_at(cycle->turn())));
    const uint64_t key = hash_of(setup.seed, RandomDomain::wiper, index);
    const auto point_at = [&](double radius) {
        const double swell =
            std::exp(0.5 * noise(key, radius / 19.0_mm) + 0.3 * noise(key + 1, radius / 6.0_mm));
        const auto width =
            static_cast<float>(std::min(0.38 * std::sqrt(depth * radius), 1.2_mm) * swell);
        const double beyond =
            Wiper::half_width + 2.5_mm + 1.2_mm * noise(key + 2, radius / 11.0_mm);
        return TrackPoint{.centre = wiper.point_at(radius, wiper.sweep() + beyond / radius),
                          .head_radius = width,
                          .stream_radius = width,
                          .contact_angle = static_cast<float>(setup.settings.pane.mean_angle()),
                          .thinning = 0.5F,
                          .life = static_cast<float>(0.8 * swell),
                          .time = cycle->turn()};
    };
    for (int i = 2; depth > 0 && wiper.heel() + i * step < wiper.tip(); ++i) {
        const double radius = wiper.heel() + i * step;
        const TrackPoint to = point_at(radius + step);
        if (water.time >= to.time + to.life || !area.contains(to.centre) ||
            !setup.glass().contains(to.centre))
            continue;
        water.tracks.push_back({first_id_of(index), to.time, point_at(radius), to});
    }
}

}  // namespace

void add_shed_water(const WaterSetup& setup, size_t index, const Weather& weather,
                    std::vector<Drop>& drops) {
    const Wiper& wiper = setup.wipers[index];
    const double before = weather.time - tick_length;
    const std::optional<Wiper::Cycle> cycle = wiper.cycle_at(before);
    if (!cycle || before >= cycle->end()) return;
    const bool outwards = before < cycle->turn();
    const double depth = depth_swept(setup, wiper, *cycle, outwards, weather);
    const uint64_t key = hash_of(setup.seed, RandomDomain::wiper, index, weather.tick);
    Random random(key);
    // Each lies clear of the blade, which would otherwise take it up again.
    const auto clearance_of = [&](double volume) {
        return Wiper::half_width +
               1.3 * physics::cap_radius(volume, setup.settings.pane.mean_angle()) +
               random.uniform(0.3_mm, 2.0_mm);
    };
    const auto shed = [&](double radius, double angle, double volume, const Vec2& line) {
        const Vec2 dash = line.normalized() * random.uniform(0.5, 1.6);
        drops.push_back(landed_drop(random.bits(), wiper.point_at(radius, angle), volume,
                                    setup.settings, weather, dash));
    };

    const Wiper::Arc arc = wiper.arc_between(before, weather.time);
    const Vec2 along = wiper.point_at(1, arc.low) - wiper.point_at(0, 0);
    const double area = (square(wiper.tip()) - square(wiper.heel())) / 2 * (arc.high - arc.low);
    for (int i = random.poisson(share_shed_at_tip * depth * area / tip_bead); i > 0; --i) {
        const double volume = tip_bead * random.uniform(0.1, 1.9);
        const double radius = wiper.tip() + clearance_of(volume);
        shed(radius, random.uniform(arc.low, arc.high), volume, perpendicular(along));
    }
    if (weather.time < (outwards ? cycle->turn() : cycle->end())) return;
    each_part(wiper, key, depth, wiper.sweep(), [&](int /*part*/, double radius, double volume) {
        const double beyond = clearance_of(volume) / radius;
        shed(radius + random.uniform(-0.4, 0.4) * ridge_spacing,
             outwards ? wiper.sweep() + beyond : -beyond, volume, along);
    });
}

void show_wiping(const WaterSetup& setup, const Box& area, Water& water) {
    if (setup.wipers.empty()) return;
    for (size_t i = 0; i < setup.wipers.size(); ++i) add_ridge(setup, i, area, water);
    std::erase_if(water.tracks, [&](const Track& track) {
        return wiped(setup.wipers, track.to.centre, track.to.head_radius, track.to.time,
                     water.time);
    });
    for (size_t i = 0; i < setup.wipers.size(); ++i) add_bow_wave(setup, i, area, water);
}

}  // namespace rainshot
