#include "water/simulation/relay.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "base/core/random.h"
#include "water/simulation/patch.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/weather.h"

namespace rainshot {
namespace {

constexpr double speck_radius = 0.25_mm;
// A runner swells or drains over this distance.
constexpr double taper = 8.0_mm;
constexpr double least_speed = 25.0_mm;
constexpr double furthest = patch_reach - 1.0_mm;
constexpr double band = 2 * furthest - taper;
constexpr double shortest_mean_run = 150.0_mm;

void set_radius(Drop& drop, double radius) {
    drop.resize(drop.volume * std::pow(radius / drop.radius, 3));
}

}  // namespace

Relay::Relay(const WaterSetup& setup)
    : glass_(setup.glass()),
      births_(within_seams(setup, furthest)),
      last_chance_(within_seams(setup, furthest - taper)),
      // Runs that end at this rate offset the rain that the patch adds to them.
      mean_run_(setup.whole_glass ? std::max(setup.settings.pane.glass_above, shortest_mean_run)
                                  : std::numeric_limits<double>::infinity()) {}

DropBody Relay::entering(Drop drop) const {
    RunState run;
    const double inward = band * Random(drop.key, RandomDomain::relay, 0).uniform();
    for (const int axis : {0, 1}) {
        const bool rising = drop.velocity[axis] > 0;
        const double edge = rising ? births_.low[axis] : births_.high[axis];
        if (std::abs(std::abs(edge - drop.position[axis]) - furthest) > 1e-9) continue;
        drop.position[axis] =
            std::clamp(rising ? edge + inward : edge - inward, glass_.low[axis], glass_.high[axis]);
        run.full_radius = drop.radius;
        run.growth = drop.radius / taper;
        set_radius(drop, speck_radius);
        break;
    }
    return {.drop = drop, .run = run};
}

void Relay::judge(const Drop& drop, RunState& run) const {
    const auto room = [&](const Vec2& point) -> Eigen::Array4d {
        Eigen::Array4d sides;
        sides << point - last_chance_.low, last_chance_.high - point;
        return sides.max(0).min(band);
    };
    if (run.growth < 0 || std::isinf(mean_run_)) return;
    if (!run.origin) {
        Random random(drop.key, RandomDomain::relay, drop.position.x());
        run.origin = drop.position;
        run.longest = mean_run_ * random.exponential();
        run.room_kept = random.uniform();
    }
    // A runner ends when it has used a random share of the room that it had, which spreads the
    // ends evenly over the band. One that comes in from beyond a seam had none there.
    const Eigen::Array4d had = room(*run.origin);
    const Vec2 beyond = drop.position - nearest_in(last_chance_, drop.position);
    const bool leaving = (room(drop.position) < run.room_kept * had).any() ||
                         beyond.dot(drop.velocity) > 0.5 * run.speed * beyond.norm() ||
                         !births_.contains(drop.position);
    if (leaving || run.travelled > run.longest) run.growth = -drop.radius / taper;
}

Vec2 Relay::carry(Drop& drop, RunState& run, const Vec2& heading) {
    run.speed = std::max(run.speed, least_speed);
    const double radius = drop.radius + run.growth * run.speed * tick_length;
    if (run.growth < 0 && radius < speck_radius) return Vec2::Zero();
    if (run.growth > 0 && radius >= run.full_radius) {
        run.growth = 0;
    } else {
        set_radius(drop, radius);
    }
    const double turn =
        0.5 * noise(drop.key, run.travelled / 2.0_mm) * run.speed * tick_length / 2.0_mm;
    return (heading + perpendicular(heading) * turn).normalized() * run.speed;
}

}  // namespace rainshot
