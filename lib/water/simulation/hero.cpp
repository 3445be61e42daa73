#include "water/simulation/hero.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

/// Flattens a Catmull-Rom spline through the hero's points into a polyline.
std::vector<Vec2> smooth_path(const HeroSettings& hero) {
    std::vector<Vec2> points{{hero.position[0], hero.position[1]}};
    for (const auto& [x, y] : hero.path) points.emplace_back(x, y);

    std::vector<Vec2> path;
    for (size_t i = 0; i + 1 < points.size(); ++i) {
        const Vec2 chord = points[i + 1] - points[i];
        const auto tangent = [&](size_t at) -> Vec2 {
            const Vec2 span =
                points[std::min(at + 1, points.size() - 1)] - points[at - std::min<size_t>(at, 1)];
            return span.normalized() * chord.norm();
        };
        const int steps = 1 + static_cast<int>(chord.norm() / 0.5_mm);
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            path.emplace_back(points[i] + chord * smoothstep(0, 1, t) +
                              t * (1 - t) * ((1 - t) * tangent(i) - t * tangent(i + 1)));
        }
    }
    return path;
}

}  // namespace

Hero::Hero(const WaterSetup& setup, int index)
    : settings_(setup.settings.heroes[index]),
      index_(index),
      // The key ignores the hero's index, so that adding another before it changes nothing.
      key_(hash_of(setup.seed, RandomDomain::hero, settings_.position[0], settings_.position[1],
                   settings_.land_frame, settings_.radius)),
      volume_(physics::cap_volume(settings_.radius,
                                  std::min(setup.settings.pane.mean_angle(), pi / 2))),
      land_tick_(std::max(tick_at(setup.clock.time_of(settings_.land_frame)), first_tick(setup))),
      release_tick_(settings_.release_frame ? tick_at(setup.clock.time_of(*settings_.release_frame))
                                            : std::numeric_limits<int64_t>::max()),
      path_(smooth_path(settings_)) {}

DropBody Hero::landing(const WaterSettings& settings, const Weather& weather) const {
    WaterSettings exact_size{.pane = settings.pane, .drops = settings.drops};
    exact_size.drops.variation = {};
    Drop drop = landed_drop(key_, position(), volume_, exact_size, weather);
    drop.id = index_ + 1;
    return {.drop = drop, .run = RunState{.pattern = key_, .directed = true}, .hero = index_};
}

bool Hero::held(const Weather& weather) const {
    return weather.tick <= release_tick_;
}

double Hero::capacity() const {
    return 1.3 * volume_;
}

Vec2 Hero::slide(const Drop& drop, RunState& run, const Weather& weather) {
    const double since = static_cast<double>(weather.tick - release_tick_) * tick_length;
    const double lurch = 1 + 0.6 * noise(key_, since / 0.22);
    run.speed = settings_.speed.at(weather.frame) * lurch * smoothstep(-0.03, 0.15, since);

    const double near = std::max(0.5_mm, run.speed * tick_length);
    while (next_point_ < path_.size() && (path_[next_point_] - drop.position).norm() < near) {
        ++next_point_;
    }
    if (next_point_ < path_.size()) {
        return (path_[next_point_] - drop.position).normalized() * run.speed;
    }
    const Vec2 down = weather.drive(drop).normalized();
    return (down + perpendicular(down) * 0.25 * noise(~key_, run.travelled / 6.0_mm)).normalized() *
           run.speed;
}

}  // namespace rainshot
