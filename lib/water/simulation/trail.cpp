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

// A drop smaller than this slips away clean.
constexpr double least_radius_to_trail = 0.6_mm;

TrackPoint point_under(const Drop& drop, const RunState& run, const WaterSettings& settings,
                       const Weather& weather, Random& random) {
    const uint64_t key = mix(run.pattern, RandomDomain::stream);
    const auto varying = [&](int which, double length) {
        return noise(key + which, run.travelled / length);
    };
    // Some runners leave a fat stream that lasts, and others little more than beads.
    const double fullness = to_unit(key);
    // The logarithm of the width has a standard deviation of about 0.4.
    // A hero's is steadier, since it is seen from close by.
    const double swell =
        (0.62 * varying(0, 11.0_mm) + 0.48 * varying(1, 3.2_mm)) * (run.directed ? 0.5 : 1);
    const double width = settings.drops.stream_width.at(weather.frame) *
                         (run.directed ? 0.75 : blend(0.75, 1.3, fullness)) *
                         blend(1, drop.shared ? 1.35 : 1, settings.pane.wetting()) *
                         std::exp(swell);
    const bool slip = !drop.shared && !run.directed && run.travelled < 12 * drop.radius;
    const double life = settings.drops.stream_life.at(weather.frame) *
                        blend(1, 4, settings.pane.wetting()) * (slip ? 0.12 : 1) *
                        blend(0.4, 1.8, square(fullness)) *
                        std::exp(0.5 * swell + 0.25 * varying(2, 25.0_mm));
    const double kink = 0.25 * settings.pane.dirt * varying(3, 2.0_mm);
    const double neck_length = drop.radius * blend(2, 6, to_unit(mix(key, 3)));
    return {
        .centre = drop.position,
        .snag = (perpendicular(drop.velocity.normalized()) * drop.radius * kink).cast<float>(),
        .head_radius = static_cast<float>(drop.radius),
        .stream_radius = static_cast<float>(std::min(width, 0.8) * drop.radius),
        .contact_angle = static_cast<float>(
            std::min(blend(settings.pane.receding_angle, settings.pane.advancing_angle, 0.4),
                     70.0_deg) *
            random.uniform(0.85, 1.1)),
        .thinning = static_cast<float>(std::clamp(0.4 - 0.45 * swell, 0.1, 0.75)),
        .baring_time = static_cast<float>(std::clamp(neck_length / run.recent_speed, 0.05, 1.5)),
        .life = static_cast<float>(life),
        .time = weather.time,
    };
}

/// Leaves a bead where the stream will break, or a scrap that tears from the head's flank.
void leave_residue(Trail& trail, const Drop& drop, const WaterSettings& settings,
                   const Weather& weather, Random& random) {
    const TrackPoint& point = trail.track.from;
    const Vec2 along = (trail.track.to.centre - point.centre).normalized();
    const double wetting = settings.pane.wetting();
    Vec2 position = point.centre + point.snag.cast<double>();
    double radius = std::exp(0.35 * random.normal());
    if (random.chance(0.42)) {
        radius *= 0.9 * point.stream_radius;
        trail.bead_time = trail.track.break_time();
    } else if (random.chance(blend(0.25, 0.7, wetting))) {
        radius *= blend(0.09, 0.17, wetting) * point.head_radius;
        const double side = random.chance(0.5) ? 1 : -1;
        const double aside = point.stream_radius + radius + random.uniform(0.1, 0.5) * drop.radius;
        position += perpendicular(along) * side * aside;
        trail.bead_time = weather.time + point.baring_time;
    } else {
        return;
    }
    const double volume = physics::cap_volume(radius, settings.pane.mean_angle());
    const Vec2 dash = along * random.uniform(0, blend(0.25, 1.1, wetting));
    trail.bead = landed_drop(hash_of(drop.key, weather.tick), position,
                             std::min(volume, 0.06 * drop.volume), settings, weather, dash);
}

}  // namespace

std::optional<Trail> lay_trail(const Drop& drop, RunState& run, const WaterSettings& settings,
                               const Weather& weather) {
    const bool first = !run.mark_laid;
    if (!drop.shared) {
        if (drop.radius < least_radius_to_trail && !run.directed) return std::nullopt;
        if ((drop.position - run.last_point.centre).norm() > track_spacing(drop.radius)) ++run.mark;
    }
    if (run.mark_laid == run.mark) return std::nullopt;
    run.mark_laid = run.mark;

    Random random(run.pattern, RandomDomain::stream, run.mark);
    const TrackPoint point = point_under(drop, run, settings, weather, random);
    if (first) run.last_point = point;
    if (!run.began) run.began = weather.time;
    Trail trail{
        .track = {drop.id, *run.began, std::exchange(run.last_point, point), point, drop.shared}};
    if (first) return std::nullopt;
    if (trail.track.from.stream_radius > 0) leave_residue(trail, drop, settings, weather, random);
    return trail;
}

}  // namespace rainshot
