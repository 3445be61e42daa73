#include "rain/trail.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"
#include "core/random.h"
#include "rain/outline.h"
#include "rain/physics.h"
#include "rain/purpose.h"

namespace rainshot {
namespace {

TrackPoint point_under(const Drop& drop, const Run& run, bool has_bead,
                       const WaterSettings& settings, const Weather& weather, Random& random) {
    const uint64_t key = mix(drop.key, Purpose::stream);
    const double along = run.travelled / drop.radius;
    // Some runners leave a fat stream that lasts, and others little more than beads.
    const double body = to_unit(key);
    const double width = settings.drops.stream_width.at(weather.frame) * blend(0.7, 1.25, body) *
                         (1 + 0.25 * noise(key, along / 3) + random.uniform(-0.1, 0.1));
    const double life = settings.drops.stream_life.at(weather.frame) *
                        blend(0.3, 1.9, square(body)) *
                        (1 + 0.35 * noise(key + 1, along / 4) + random.uniform(-0.08, 0.08));
    const double kink =
        settings.pane.dirt * (0.6 * noise(key + 2, along / 1.5) + random.uniform(-0.12, 0.12));
    const double neck_length = drop.radius * blend(3, 8, to_unit(mix(key, 3)));
    return {
        .centre = drop.position,
        .snag = (perpendicular(drop.velocity.normalized()) * drop.radius * kink).cast<float>(),
        .head_radius = static_cast<float>(drop.radius),
        .stream_radius = static_cast<float>(width * drop.radius),
        .contact_angle =
            static_cast<float>(settings.pane.receding_angle * random.uniform(0.8, 1.1)),
        .thinning = static_cast<float>(has_bead ? 0.15 : random.uniform(0.45, 0.75)),
        .neck_time = static_cast<float>(std::clamp(neck_length / run.recent_speed, 0.05, 1.5)),
        .life = static_cast<float>(life),
        .time = weather.time,
    };
}

}  // namespace

std::optional<Trail> lay_trail(const Drop& drop, Run& run, const WaterSettings& settings,
                               const Weather& weather) {
    Random random(drop.key, Purpose::stream, run.points_laid);
    // Shorter than the radius, so that the head always covers the end of its stream.
    const double spacing = drop.radius * random.uniform(0.45, 0.9);
    const Vec2 along = drop.position - run.last_point.centre;
    if (run.points_laid > 0 && along.squaredNorm() < square(spacing)) return std::nullopt;

    const bool has_bead = random.chance(0.45);
    const TrackPoint point = point_under(drop, run, has_bead, settings, weather, random);
    Trail trail{.track = {drop.id, run.began, run.last_point, point}, .bead = std::nullopt};
    run.last_point = point;
    if (run.points_laid++ == 0) {
        run.began = weather.time;
        return std::nullopt;
    }

    if (has_bead && point.stream_radius > 0) {
        const double radius = point.stream_radius * random.uniform(0.4, 1.1);
        const double volume = physics::cap_volume(radius, settings.pane.mean_angle());
        const Vec2 dash = along.normalized() * random.uniform(0.05, 0.8);
        trail.bead =
            landed_drop(hash_of(drop.key, weather.tick), point.centre + point.snag.cast<double>(),
                        std::min(volume, 0.02 * drop.volume), settings, weather, dash);
    }
    return trail;
}

}  // namespace rainshot
