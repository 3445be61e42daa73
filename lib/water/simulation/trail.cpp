#include "water/simulation/trail.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/noise.h"
#include "base/core/random.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

TrackPoint point_under(const Drop& drop, const RunState& run, bool has_bead,
                       const WaterSettings& settings, const Weather& weather, Random& random) {
    const uint64_t key = mix(drop.key, RandomDomain::stream);
    const double along = run.travelled / drop.radius;
    // Some runners leave a fat stream that lasts, and others little more than beads.
    const double fullness = to_unit(key);
    const double width = settings.drops.stream_width.at(weather.frame) *
                         blend(0.7, 1.25, fullness) *
                         (1 + 0.25 * noise(key, along / 3) + (has_bead ? 0.18 : -0.12) +
                          random.uniform(-0.15, 0.15));
    const double life = settings.drops.stream_life.at(weather.frame) *
                        blend(0.3, 1.9, square(fullness)) *
                        (1 + 0.35 * noise(key + 1, along / 4) + random.uniform(-0.08, 0.08));
    const double kink =
        settings.pane.dirt * (0.32 * noise(key + 2, along / 1.5) + random.uniform(-0.22, 0.22));
    const double neck_length = drop.radius * blend(3, 8, to_unit(mix(key, 3)));
    return {
        .centre = drop.position,
        .snag = (perpendicular(drop.velocity.normalized()) * drop.radius * kink).cast<float>(),
        .head_radius = static_cast<float>(drop.radius),
        .stream_radius = static_cast<float>(width * drop.radius),
        .contact_angle = static_cast<float>(settings.pane.receding_angle *
                                            random.uniform(0.75, 1.0) * (has_bead ? 1.45 : 1)),
        .thinning = static_cast<float>(has_bead ? 0.15 : random.uniform(0.45, 0.75)),
        .neck_time = static_cast<float>(std::clamp(neck_length / run.recent_speed, 0.05, 1.5)),
        .life = static_cast<float>(life),
        .time = weather.time,
    };
}

}  // namespace

std::optional<Trail> lay_trail(const Drop& drop, RunState& run, const WaterSettings& settings,
                               const Weather& weather) {
    Random random(drop.key, RandomDomain::stream, run.points_laid);
    // The spacing is below the radius, so that the head always covers the end of its stream.
    const double spacing = drop.radius * random.uniform(0.45, 0.7);
    const Vec2 along = drop.position - run.last_point.centre;
    if (run.points_laid > 0 && along.squaredNorm() < square(spacing)) return std::nullopt;

    const auto leaves_bead = [&](int index) {
        return Random(drop.key, RandomDomain::stream, index, 1).chance(0.4);
    };
    const TrackPoint point =
        point_under(drop, run, leaves_bead(run.points_laid), settings, weather, random);
    const bool first = run.points_laid++ == 0;
    if (first) {
        run.began = weather.time;
        run.first_radius = point.head_radius;
        run.last_point = point;
    }
    Trail trail{
        .track = {drop.id, run.began, run.first_radius, run.point_before, run.last_point, point}};
    run.point_before = std::exchange(run.last_point, point);
    if (first) return std::nullopt;

    // The stretch curves round `from`, so that is where its bead is left.
    if (leaves_bead(run.points_laid - 2) && point.stream_radius > 0) {
        const double radius = point.stream_radius * random.uniform(0.35, 1.1);
        const double volume = physics::cap_volume(radius, settings.pane.mean_angle());
        const Vec2 dash = along.normalized() * random.uniform(0.05, 1.1);
        trail.bead = landed_drop(hash_of(drop.key, weather.tick),
                                 trail.track.from.centre + trail.track.from.snag.cast<double>(),
                                 std::min(volume, 0.02 * drop.volume), settings, weather, dash);
    }
    return trail;
}

}  // namespace rainshot
