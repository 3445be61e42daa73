#include "water/simulation/traffic.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/random.h"
#include "water/simulation/patch.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/scatter.h"

namespace rainshot {
namespace {

constexpr double shortest_route = 25.0_mm;
constexpr double mean_route = 150.0_mm;
// A runner's stream carries several times the water of its head.
constexpr double water_per_runner = 45 * unit::microlitre;
// This is in runners per second and metre. Any more would have merged on their way.
constexpr double most_per_width = 40;
// This allows for a route's last stretch and for the berths of two runners.
constexpr double slack = 45.0_mm;

// Departures are drawn for each tick and each square of glass. Their ids spell out the tick, the
// square and their number in it, so no two that are near each other at one time are the same.
constexpr double square_side = 1;
constexpr int most_per_square = 8;
constexpr uint32_t ticks_per_id_cycle = 4096;
static_assert(ticks_per_id_cycle > longest_journey * ticks_per_second);
static_assert(ticks_per_id_cycle * 4 * 4 * most_per_square == route_id_count);

uint32_t id_of_departure(int64_t tick, int column, int row, int number) {
    const uint32_t square = static_cast<uint32_t>(column) % 4 * 4 + static_cast<uint32_t>(row) % 4;
    const uint32_t moment = static_cast<uint32_t>(tick) % ticks_per_id_cycle;
    return first_event_id + (moment * 16 + square) * most_per_square + number;
}

double runners_per_width(const WaterSettings& settings, const Weather& weather) {
    const double flow_per_width =
        settings.rain.runners.at(weather.frame) * settings.rain.catch_ratio.at(weather.frame) *
        physics::water_flux(weather.rain_rate, weather.wind_toward, weather.tilt) *
        settings.pane.glass_above;
    return std::min(flow_per_width / water_per_runner, most_per_width);
}

double most_sideways(const WaterSettings& settings) {
    constexpr double small_head = 0.7_mm;
    if (settings.vehicle.moves()) return 1;
    const double weight = physics::density * physics::gravity *
                          physics::cap_volume(small_head, settings.pane.mean_angle()) *
                          std::sin(settings.pane.tilt.lowest());
    return std::min(1.0, 0.15 + strongest_wind_force(settings) * square(small_head) / weight);
}

}  // namespace

Traffic::Traffic(const WaterSetup& setup, std::optional<TickCycle> cycle)
    : cycle_(cycle),
      next_tick_(tick_at(-setup.settings.rain.pre_roll)),
      sideways_(most_sideways(setup.settings)),
      climbs_(setup.settings.vehicle.moves()),
      zone_(setup.pane.grown(patch_reach)) {
    // A loop has no beginning, so its runners are under way however short the pre-roll.
    if (cycle) next_tick_ = std::min(next_tick_, cycle->first - tick_at(2 * longest_journey));
    zone_ = setup.glass().nearest_to(zone_);
    const Vec2 aside(furthest_aside(longest_route), 0);
    catchment_ = reach_of({zone_.low - aside, zone_.high + aside}, longest_route, -1).grown(slack);
}

/// Where routes of this length can go from an area, if `way` is 1, or come from, if it is -1.
Box Traffic::reach_of(const Box& area, double length, double way) const {
    const double aside = furthest_aside(length);
    return {area.low - Vec2(aside, climbs_ || way > 0 ? length : 0),
            area.high + Vec2(aside, climbs_ || way < 0 ? length : 0)};
}

double Traffic::furthest_aside(double length) const {
    return std::min(length, 20.0_mm + sideways_ * length);
}

std::vector<Passage> Traffic::arrivals(const WaterSetup& setup, const Weather& weather,
                                       const Exclusion& exclusion) {
    for (; next_tick_ <= weather.tick; ++next_tick_) {
        int64_t tick = next_tick_;
        if (cycle_ && tick >= cycle_->first - tick_at(2 * longest_journey)) {
            const int64_t count = cycle_->count;
            tick = cycle_->first + wrapped(tick - cycle_->first, count);
        }
        dispatch(setup, next_tick_, tick == weather.tick ? weather : Weather(setup, tick),
                 exclusion);
    }
    std::vector<Passage> arrived;
    while (!due_.empty() && due_.begin()->first <= weather.tick) {
        Passage passage = std::move(due_.extract(due_.begin()).mapped());
        if (weather.time - passage.departed < passage.last_age)
            arrived.push_back(std::move(passage));
    }
    return arrived;
}

/// The runners that set out at `tick` are those of the weather's tick, which differs in a loop.
void Traffic::dispatch(const WaterSetup& setup, int64_t tick, const Weather& weather,
                       const Exclusion& exclusion) {
    const double expected =
        runners_per_width(setup.settings, weather) / mean_route * square(square_side) * tick_length;
    if (expected <= 0) return;
    const double now = static_cast<double>(tick) * tick_length;
    while (!under_way_.empty() && under_way_.front().departed + longest_journey < now)
        under_way_.pop_front();

    const auto depart = [&](uint64_t key, const Box& area, uint32_t id) {
        Random random(key);
        Departure departure{.key = key, .position = point_in(area, random)};
        departure.length = std::min(
            shortest_route + (mean_route - shortest_route) * random.exponential(), longest_route);
        departure.furthest_aside = furthest_aside(departure.length);
        if (!reach_of(Box::around(departure.position, 0), departure.length, 1).meets(catchment_))
            return;
        // A vehicle has no glass beyond its pane.
        if (climbs_ && !setup.glass().contains(departure.position)) return;
        // One that sets out under a matte's black comes into view where that ends.
        constexpr double head = 4.0_mm;
        for (; departure.length > 0 && exclusion.clearance(departure.position) <= head;
             departure.length -= head / 2)
            departure.position.y() -= head / 2;
        if (departure.length <= 0 ||
            !exclusion.admits(
                {.key = key, .position = departure.position, .bounding_radius = head}))
            return;
        auto route = std::make_shared<Route>(plan_route(departure, setup, weather, exclusion));
        if (route->points.size() > 1) book({route, mix(key, tick), id, now}, setup);
    };
    const Box sources = reach_of(catchment_, longest_route, -1);
    const Eigen::Array2i low = (sources.low / square_side).array().floor().cast<int>();
    const Eigen::Array2i high = (sources.high / square_side).array().floor().cast<int>();
    for (int row = low.y(); row <= high.y(); ++row) {
        for (int column = low.x(); column <= high.x(); ++column) {
            const uint64_t key =
                hash_of(setup.seed, RandomDomain::inflow, weather.tick, column, row);
            const int count = std::min(Random(key).poisson(expected), most_per_square);
            const Box area{Vec2(column, row) * square_side,
                           Vec2(column + 1, row + 1) * square_side};
            for (int i = 0; i < count; ++i)
                depart(mix(key, i), area, id_of_departure(tick, column, row, i));
        }
    }
}

void Traffic::book(Passage passage, const WaterSetup& setup) {
    const Route& route = *passage.route;
    const auto inside = [&](const Waypoint& point) { return zone_.contains(point.position); };
    const auto first = std::ranges::find_if(route.points, inside);
    if (first != route.points.end()) {
        // An earlier runner has the right of way even where it has itself been stopped, or one
        // meeting would decide the next without end.
        double end = std::min(route.duration(), age_at_hero(passage, setup));
        for (const Passage& earlier : under_way_) {
            end = std::min(
                end, age_at_meeting(route, *earlier.route, passage.departed - earlier.departed));
        }
        const auto beyond =
            std::ranges::find_if(route.points.rbegin(), route.points.rend(), inside).base();
        const double enters = first == route.points.begin() ? 0 : first[-1].age;
        passage.ends = beyond == route.points.end() || end < beyond->age;
        passage.last_age = passage.ends ? end : beyond->age;
        if (enters < end) due_.emplace(tick_at(passage.departed + enters), passage);
    }
    if (route.bounds.meets(catchment_)) under_way_.push_back(std::move(passage));
}

double Traffic::age_at_hero(const Passage& passage, const WaterSetup& setup) const {
    double age = std::numeric_limits<double>::infinity();
    for (const HeroSettings& hero : setup.settings.heroes) {
        const Vec2 position(hero.position[0], hero.position[1]);
        const Route parked{.points = {{position, 0, 0.7 * hero.radius},
                                      {position, longest_journey, 0.7 * hero.radius}},
                           .bounds = Box::around(position, berth * hero.radius)};
        const double meeting = age_at_meeting(*passage.route, parked, 0);
        if (meeting >= age) continue;
        const double frame = setup.clock.frame_at(passage.departed + meeting);
        if (cycle_ || (frame >= hero.land_frame && frame <= hero.release_frame.value_or(frame)))
            age = meeting;
    }
    return age;
}

}  // namespace rainshot
