#include "water/simulation/route.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr double pin_spacing = 2.0_mm;
constexpr double typical_stretch = 3.0_mm;
// A raindrop can leave a head of this radius. A larger one must gather its water.
constexpr double largest_splat = 1.7_mm;
constexpr double gathering_speed = 0.7_mm;
constexpr double weather_interval = 0.25;

Drop cap_of_radius(double radius, const PaneSettings& pane) {
    return {.volume = physics::cap_volume(radius, pane.mean_angle()),
            .radius = radius,
            .bounding_radius = 1.5 * radius};
}

/// The radius of the smallest drop that the weather can move. With wind there is no closed form,
/// so this bisects.
double critical_radius(const PaneSettings& pane, const Weather& weather) {
    const double grip = physics::pinning_force(1, pane.advancing_angle, pane.receding_angle);
    double low = 1.0_mm;
    double high = 5.0_mm;
    for (int i = 0; i < 7; ++i) {
        const double radius = (low + high) / 2;
        (weather.drive(cap_of_radius(radius, pane)).norm() > grip * radius ? high : low) = radius;
    }
    return high;
}

struct Pin {
    Vec2 position = Vec2::Zero();
    double strength = 0;  ///< It is exponential, with a mean of 1.
};

/// The speck of dirt that catches a runner next. Specks are fixed, so runners that come near each
/// other's tracks join them. Their strengths have a long tail, and so have the turns.
Pin next_pin(uint64_t dirt_key, uint64_t runner_key, const Vec2& from, const Vec2& heading,
             double dirt) {
    const Vec2 target = from + heading * typical_stretch;
    const Vec2 middle = (target / pin_spacing).array().floor();
    Pin best{target, 0};
    double best_score = -std::numeric_limits<double>::infinity();
    for (int i = 0; i < 9; ++i) {
        const Vec2 cell = middle + Eigen::Vector2i(i % 3 - 1, i / 3 - 1).cast<double>();
        const uint64_t bits =
            mix(mix(dirt_key, static_cast<int64_t>(cell.x())), static_cast<int64_t>(cell.y()));
        const Vec2 position =
            (cell + Vec2(to_unit(bits << 20U), to_unit(bits << 40U))) * pin_spacing;
        const double ahead = (position - from).dot(heading);
        if (ahead < 0.2 * typical_stretch || (heading.y() <= 0 && position.y() > from.y() + 0.5_mm))
            continue;
        const double aside = std::abs((position - from).dot(perpendicular(heading)));
        const double strength = -std::log(1 - to_unit(bits));
        const double whim = 0.8 * to_unit(mix(runner_key, bits));
        const double score = (0.5 + 2.2 * dirt) * strength + whim - std::sqrt(aside / 0.09_mm);
        if (score <= best_score) continue;
        best_score = score;
        best = {position, strength};
    }
    return best;
}

/// Smears on the glass turn all runners the same way for some centimetres.
Vec2 drifted(const Vec2& down, const Vec2& position, uint64_t dirt_key, double dirt) {
    const double drift = 0.55 * noise(dirt_key, position.x() / 14.0_mm, position.y() / 11.0_mm) +
                         0.45 * noise(~dirt_key, position.x() / 35.0_mm, position.y() / 45.0_mm);
    return (down + perpendicular(down) * (1.2 * dirt * drift)).normalized();
}

}  // namespace

size_t Route::stretch_at(double age) const {
    return std::ranges::upper_bound(points.begin() + 1, points.end() - 1, age, {}, &Waypoint::age) -
           points.begin() - 1;
}

Waypoint Route::at(double age) const {
    const size_t stretch = stretch_at(age);
    const Waypoint& from = points[stretch];
    const Waypoint& to = points[stretch + 1];
    const double t = std::clamp((age - from.age) / (to.age - from.age), 0.0, 1.0);
    return {from.position + t * (to.position - from.position), age,
            blend(from.radius, to.radius, t), blend(from.travelled, to.travelled, t)};
}

Vec2 Route::velocity_at(double age) const {
    const size_t stretch = stretch_at(age);
    return (points[stretch + 1].position - points[stretch].position) /
           (points[stretch + 1].age - points[stretch].age);
}

Route plan_route(const Departure& departure, const WaterSetup& setup, Weather weather,
                 const Exclusion& exclusion) {
    const PaneSettings& pane = setup.settings.pane;
    const uint64_t key = departure.key;
    const uint64_t dirt_key = hash_of(setup.seed, RandomDomain::route);
    const int64_t first_tick = weather.tick;
    Random random(key, RandomDomain::route);

    const double size = std::exp(0.27 * std::clamp(random.normal(), -2.0, 1.6));
    const double full_radius = 0.85 * size * critical_radius(pane, weather);
    Drop head = cap_of_radius(full_radius, pane);
    head.position = departure.position;
    // About a third of a runner's weight is left over from pinning to move it.
    const double steady_speed = physics::slide_speed(0, 0.4 * weather.drive(head).norm(),
                                                     head.volume, head.radius, pane.friction, 1);
    Route route{.key = key,
                .cruising_speed = std::min(steady_speed * std::exp(0.4 * random.normal()), 0.3)};

    Waypoint last{departure.position, 0, std::min(0.7 * full_radius, largest_splat), 0};
    route.points = {last};
    route.bounds = Box::around(last.position, berth * last.radius);
    const auto go = [&](const Vec2& step, double time, double radius) {
        last = {last.position + step, last.age + time, radius, last.travelled + step.norm()};
        route.points.push_back(last);
        route.bounds = route.bounds.joined(Box::around(last.position, berth * radius));
    };

    // Some run on from the impact, and others hang until they have gathered enough.
    const double hang = (0.7 * full_radius - last.radius) / gathering_speed +
                        (random.chance(0.5) ? random.uniform(0.2, 2) : 0);
    const double departed = weather.time;
    const auto meets_a_blade = [&](const Vec2& step, double time) {
        return std::ranges::any_of(setup.wipers, [&](const Wiper& wiper) {
            return wiper.touches(
                wiper.polar_of(last.position + step / 2), step.norm() / 2 + berth * full_radius,
                wiper.arc_between(departed + last.age, departed + last.age + time));
        });
    };
    if (meets_a_blade(Vec2::Zero(), std::max(hang, 0.0))) return route;
    if (hang > 0) go(weather.drive(head).normalized() * 0.3_mm, hang, 0.7 * full_radius);

    double lurch = 1.5;
    bool has_been_on_glass = false;
    while (last.travelled < departure.length) {
        const bool on_glass = setup.glass().grown(last.radius).contains(last.position);
        if (has_been_on_glass && !on_glass) break;
        has_been_on_glass = on_glass;
        const int64_t now = first_tick + tick_at(last.age);
        if (now > weather.tick + tick_at(weather_interval)) weather = Weather(setup, now);

        head.position = last.position;
        const Vec2 heading =
            drifted(weather.drive(head).normalized(), last.position, dirt_key, pane.dirt);
        const Pin pin = next_pin(dirt_key, key, last.position, heading, pane.dirt);
        const Vec2 to_pin = pin.position - last.position;
        const Vec2 straight = heading * to_pin.dot(heading);
        Vec2 step = straight + (to_pin - straight) * std::min(1.0, 2 * pane.dirt);
        if (exclusion.clearance(last.position) < 5 * head.bounding_radius) {
            step = exclusion.deflected(head, step.normalized()) * 0.5 * full_radius;
            if (heading.y() <= 0) step.y() = std::min(step.y(), 0.0);
        }

        const double left = departure.length - last.travelled;
        const double vigour =
            smoothstep(0, 9 * full_radius, std::min(last.travelled + step.norm(), left));
        const double radius = full_radius * blend(0.7, 1, vigour) *
                              (1 + 0.16 * noise(key, last.travelled / 22.0_mm)) *
                              (0.93 + 0.2 * noise(key + 1, last.age / 0.3));
        const double pace = std::exp(1.6 * pane.dirt * noise(~key, last.travelled / 12.0_mm));
        const double speed =
            std::min(route.cruising_speed * pace * lurch * blend(0.45, 1, vigour), 0.5);
        const bool stalls = pin.strength * pane.dirt * random.uniform() > 0.85 * size;
        const double stall = stalls ? (0.1 + random.exponential()) * 0.4 : 0;
        const double time = step.norm() / speed;

        const Vec2 end = last.position + step;
        if (step.norm() < 0.1_mm || last.age + time + stall > longest_journey ||
            std::abs(end.x() - departure.position.x()) > departure.furthest_aside ||
            exclusion.clearance(end) < radius || meets_a_blade(step, time + stall))
            break;
        if (stalls) {
            // It creeps over the pin and swells, fed by its stream, and then bursts free.
            go(0.88 * step, time, radius);
            go(0.12 * step, stall, 1.08 * radius);
        } else {
            go(step, time, radius);
        }
        lurch = stalls ? 2.5 : blend(lurch, 1, 0.35);
    }
    return route;
}

double age_at_meeting(const Route& ours, const Route& theirs, double lead) {
    const double until = std::min(ours.duration(), theirs.duration() - lead);
    if (until < 0 || !ours.bounds.meets(theirs.bounds))
        return std::numeric_limits<double>::infinity();

    // Between one waypoint of either and the next, each sees the other move in a straight line.
    Waypoint our_last = ours.at(0);
    Waypoint their_last = theirs.at(lead);
    size_t our_next = 1;
    size_t their_next = theirs.stretch_at(lead) + 1;
    while (our_next < ours.points.size() && their_next < theirs.points.size()) {
        const bool ours_first = ours.points[our_next].age < theirs.points[their_next].age - lead;
        const double age =
            ours_first ? ours.points[our_next++].age : theirs.points[their_next++].age - lead;
        const Waypoint our = ours.at(age);
        const Waypoint their = theirs.at(age + lead);
        const Capsule apart{our_last.position - their_last.position, our.position - their.position};
        if (apart.distance_from_axis(Vec2::Zero()) < berth * (our.radius + their.radius))
            return our_last.age;
        our_last = our;
        their_last = their;
    }
    return std::numeric_limits<double>::infinity();
}

}  // namespace rainshot
