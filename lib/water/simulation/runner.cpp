#include "water/simulation/runner.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/simulation/patch.h"
#include "water/simulation/physics.h"
#include "water/simulation/trail.h"

namespace rainshot {
namespace {

constexpr double most_surplus = 0.4;
constexpr double furthest_jog = 0.55;
constexpr double jog_time = 0.025;
constexpr int most_marks_per_stretch = 16;

/// Both patches that share a runner must lay its track at the same ticks.
int mark_at(const Route& route, const Waypoint& planned) {
    const size_t stretch = route.stretch_at(planned.age);
    const Waypoint& from = route.points[stretch];
    const double length = route.points[stretch + 1].travelled - from.travelled;
    const double pieces = std::ceil(length / track_spacing(from.radius));
    const auto piece = static_cast<int>((planned.travelled - from.travelled) / length * pieces);
    return static_cast<int>(stretch) * most_marks_per_stretch +
           std::min(piece, most_marks_per_stretch - 1);
}

}  // namespace

DropBody runner_on(const Passage& passage, const WaterSetup& setup, const Weather& weather) {
    const Route& route = *passage.route;
    const Waypoint planned = route.at(weather.time - passage.departed);
    const double angle = std::min(setup.settings.pane.mean_angle(), pi / 2);
    Drop drop = spherical_cap(passage.key, planned.position,
                              physics::cap_volume(planned.radius, angle), angle);
    drop.id = passage.id;
    drop.shared = true;
    drop.velocity = route.velocity_at(planned.age);
    return {.drop = drop,
            .run = RunState{.pattern = route.key,
                            .recent_speed = route.cruising_speed,
                            .travelled = planned.travelled,
                            .began = passage.departed,
                            .passage = passage,
                            .planned_volume = drop.volume}};
}

void follow_route(Drop& drop, RunState& run, const WaterSetup& setup, const Weather& weather) {
    const Route& route = *run.passage.route;
    const Waypoint planned = route.at(weather.time - run.passage.departed);
    const double freedom = smoothstep(2.0_mm, 10.0_mm, room_within(setup, 0, planned.position));
    const double kept = std::exp((run.travelled - planned.travelled) / (3 * planned.radius));

    run.lure *= kept;
    const double furthest = furthest_jog * planned.radius * freedom;
    run.jog += (run.lure - run.jog) * (tick_length / jog_time);
    if (run.jog.norm() > furthest) run.jog *= furthest / run.jog.norm();
    drop.position = planned.position + run.jog;
    drop.velocity = route.velocity_at(planned.age);
    run.speed = drop.velocity.norm();
    run.travelled = planned.travelled;
    run.mark = mark_at(route, planned);

    const double surplus = (drop.volume - run.planned_volume) * kept;
    run.planned_volume = physics::cap_volume(planned.radius, drop.contact_angle);
    drop.resize(run.planned_volume +
                std::clamp(surplus, 0.0, most_surplus * freedom * run.planned_volume));
}

void lure(const Drop& runner, RunState& run, const Drop& swallowed) {
    const Vec2 side = perpendicular(runner.velocity.normalized());
    const double share = std::min(0.5, 3 * swallowed.volume / runner.volume);
    run.lure += side * side.dot(swallowed.position - runner.position) * share;
}

}  // namespace rainshot
