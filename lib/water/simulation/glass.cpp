#include "water/simulation/glass.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "water/simulation/patch.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr double wetness_cell = 1.0_mm;
constexpr double wet_time = 7;
constexpr double hold_when_wet = 0.7;
constexpr double hold_when_moving = 0.8;
constexpr double top_speed = 0.5;
constexpr double least_speed = 2.0_mm;
// Smaller drops lie in the still air against the glass, where no wind can move them.
constexpr double sheltered_radius = 0.5_mm;
constexpr double skid_time = 0.11;

}  // namespace

Glass::Glass(const WaterSetup& setup)
    : pane_(setup.settings.pane),
      hold_per_radius_(physics::pinning_force(1, pane_.advancing_angle, pane_.receding_angle)),
      dirt_key_(hash_of(setup.seed, RandomDomain::grip)),
      wetted_at_(setup.pane.grown(setup.whole_glass ? patch_reach : 0), wetness_cell, -1e9F) {}

double Glass::grip(const Vec2& point) const {
    // The point is rotated, so that the lattice of the noise does not line up with gravity.
    const Vec2 p = 0.8 * point + 0.6 * perpendicular(point);
    const double patches = 0.75 * noise(dirt_key_, p.x() / 3.2_mm, p.y() / 3.2_mm) +
                           0.75 * noise(~dirt_key_, p.y() / 9.0_mm, p.x() / 9.0_mm);
    return 1 + pane_.dirt * std::clamp(1.3 * patches, -1.0, 1.0);
}

double Glass::wetness(const Vec2& point, double time) const {
    return std::max(0.0, 1 - (time - wetted_at_.at(point)) / wet_time);
}

double Glass::hold(const Drop& drop, const Vec2& heading, double time) const {
    // Wetness is sampled beyond the drop's front, or the drop would sense its own track.
    const Vec2 front = drop.position + heading * (drop.radius + 1.5 * wetness_cell);
    return hold_per_radius_ * drop.radius * grip(drop.position) *
           blend(1, hold_when_wet, wetness(front, time));
}

double Glass::least_hold(const Drop& drop) const {
    if (drop.radius < sheltered_radius) return std::numeric_limits<double>::infinity();
    return hold_per_radius_ * drop.radius * (1 - pane_.dirt) * hold_when_wet;
}

double Glass::steering(const Drop& drop, const RunState& run, const Vec2& down, double time) const {
    const Vec2 front = drop.position + down * (drop.radius + 1.5 * wetness_cell);
    const Vec2 left = perpendicular(down) * drop.radius;
    const auto wetter_left = [&](double by) {
        return wetness(front + by * left, time) - wetness(front - by * left, time);
    };
    const double to_track = 0.35 * wetter_left(0.6) + 0.45 * wetter_left(1.3);
    const double away_from_dirt = grip(front - 0.5 * left) - grip(front + 0.5 * left);
    // Each runner also meets dirt that no other does, or all would wear the same few grooves.
    const uint64_t key = mix(drop.key, RandomDomain::meander);
    const double wander =
        0.4 * noise(key, run.travelled / 4.5_mm) + 0.4 * noise(~key, run.travelled / 28.0_mm);
    return to_track + (0.32 * away_from_dirt + 0.7 * pane_.dirt * wander) / (1 + run.speed / 0.2);
}

Vec2 Glass::slide(const Drop& drop, RunState& run, const Weather& weather) const {
    if (drop.radius < 0.85 * sheltered_radius) return Vec2::Zero();
    const Vec2 drive = weather.drive(drop);
    const double force = drive.norm();
    const Vec2 down = drive / force;
    const double held = hold_when_moving * hold(drop, down, weather.time);
    const double free = physics::slide_speed(drop.velocity.norm(), force - held, drop.volume,
                                             drop.radius, pane_.friction, tick_length);
    run.skid *= 1 - tick_length / skid_time;
    const double skid = run.skid.norm();
    run.speed = std::min(std::max(free, skid), top_speed);
    // A drop that has only just let go is still gathering speed.
    if (run.speed <= 0 || (run.speed < least_speed && force < held)) return Vec2::Zero();
    if (skid > free) return run.skid;

    const double turn = std::min(1.0, run.speed * tick_length / (0.4 * drop.radius));
    run.bearing = blend(run.bearing, steering(drop, run, down, weather.time), turn);
    return (down + perpendicular(down) * run.bearing).normalized() * run.speed;
}

void Glass::wet(const Track& track) {
    const Capsule stream{track.from.centre, track.to.centre, 0.4 * wetness_cell};
    wetted_at_.each(wetted_at_.range_of(stream.bounds()),
                    [&](float& time) { time = static_cast<float>(track.to.time); });
}

}  // namespace rainshot
