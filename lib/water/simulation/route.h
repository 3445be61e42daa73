#pragma once

#include <vector>

#include "water/simulation/exclusion.h"
#include "water/simulation/weather.h"

namespace rainshot {

/// No route is longer than this, or takes more time.
inline constexpr double longest_route = 400.0_mm;
inline constexpr double longest_journey = 15;

struct Waypoint {
    Vec2 position = Vec2::Zero();
    double age = 0;
    double radius = 0;
    double travelled = 0;
};

/// The whole course of one runner, in straight stretches from pin to pin of the glass's dirt. It
/// does not depend on the water that it meets, so every patch that it crosses finds the same one.
struct Route {
    uint64_t key = 0;
    double cruising_speed = 0;
    std::vector<Waypoint> points;
    Box bounds;  ///< It includes the runner's berth.

    double duration() const { return points.back().age; }
    /// The index of the waypoint that begins the stretch being run at `age`.
    size_t stretch_at(double age) const;
    Waypoint at(double age) const;
    Vec2 velocity_at(double age) const;
};

/// A runner's head stays within this many of its planned radii of its route.
inline constexpr double berth = 2;

/// Where a runner sets out, and how far it may go.
struct Departure {
    uint64_t key = 0;
    Vec2 position = Vec2::Zero();
    double length = 0;
    double furthest_aside = 0;
};

/// The route ends early at the glass's edge, before a blade, or in a pocket of the matte's black.
/// It may then be a single point.
Route plan_route(const Departure& departure, const WaterSetup& setup, Weather weather,
                 const Exclusion& exclusion);

/// The age at which `ours` is about to meet a runner that set out on `theirs` `lead` seconds
/// before it. It is infinite if they never meet.
double age_at_meeting(const Route& ours, const Route& theirs, double lead);

}  // namespace rainshot
