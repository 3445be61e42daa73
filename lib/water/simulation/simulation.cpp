#include "water/simulation/simulation.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/simulation/outline.h"
#include "water/simulation/patch.h"
#include "water/simulation/physics.h"
#include "water/simulation/placed.h"
#include "water/simulation/rainfall.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/scatter.h"

namespace rainshot {
namespace {

constexpr double smallest_radius = 0.03_mm;
// Drying reaches the picture in steps too small to see, so that most tiles stay unchanged.
constexpr double drying_step = 0.004_mm;
constexpr double longest_rest = 60;

double strongest_wind_force(const WaterSettings& settings) {
    const double wind = std::max(-settings.wind.across.lowest(), settings.wind.across.highest());
    return physics::wind_force(1, settings.pane.mean_angle(),
                               wind * (1 + settings.wind.gusts.highest()));
}

}  // namespace

Simulation::Simulation(WaterSetup setup)
    : setup_(std::move(setup)),
      weather_(setup_, first_tick(setup_) - 1),
      exclusion_(setup_.density, weather_.frame),
      glass_(setup_),
      relay_(setup_),
      field_(setup_.pane.grown(patch_reach), id_series_of(setup_.patch)),
      strongest_wind_force_(strongest_wind_force(setup_.settings)) {
    for (size_t i = 0; i < setup_.settings.heroes.size(); ++i) heroes_.emplace_back(setup_, i);
    if (weather_.rain_rate > 0) scatter_starting_drops(setup_, weather_, exclusion_, field_);
    field_.each([&](Slot slot, const DropBody& body) {
        budget_.landed += body.drop.volume;
        field_[slot].changed_tick = weather_.tick;
        rest(slot);
    });
}

void Simulation::advance_to(double time) {
    while (weather_.tick < tick_at(time)) tick();
}

void Simulation::water_at(double time, Water& water) {
    advance_to(time);
    water.time = time;
    water.drops.clear();
    const double early = weather_.time - time;
    std::vector<Drop> runners;
    field_.each([&](Slot /*slot*/, const DropBody& body) {
        if (!body.run) water.drops.push_back(body.drop);
    });
    // Between ticks a runner is shown part of a step back, unless something has landed there since.
    for (const auto& [key, slot] : runners_) {
        Drop drop = field_[slot].drop;
        drop.position -= drop.velocity * early;
        const bool clear =
            early > 1e-9 && !field_.first_touching(drop) &&
            std::ranges::none_of(runners, [&](const Drop& other) { return touching(drop, other); });
        runners.push_back(clear ? drop : field_[slot].drop);
    }
    water.drops.insert(water.drops.end(), runners.begin(), runners.end());
    // The queue may hold expired tracks behind a long-lived one, so they are filtered here.
    water.tracks.clear();
    std::ranges::copy_if(tracks_, std::back_inserter(water.tracks), [&](const Track& track) {
        return time < track.shown_until(setup_.track_memory);
    });
}

WaterBudget Simulation::budget() const {
    WaterBudget budget = budget_;
    field_.each([&](Slot /*slot*/, const DropBody& body) { budget.present += body.drop.volume; });
    for (const auto& [when, bead] : beads_) budget.present += bead.volume;
    return budget;
}

void Simulation::tick() {
    weather_ = Weather(setup_, weather_.tick + 1);
    exclusion_.advance_to(weather_.frame);
    move_runners();
    break_streams();
    visit_resting();
    land();
    if (observer_ == nullptr) return;
    for (const auto& [key, slot] : runners_) observer_->ran(field_[slot], weather_.time);
}

void Simulation::land() {
    std::vector<Drop> drops;
    if (weather_.tick >= tick_at(-setup_.settings.rain.pre_roll)) {
        for (const Impact& impact : impacts_during(setup_, weather_)) {
            add_splat(impact, setup_.settings, weather_, drops);
        }
        add_spray(setup_, weather_, drops);
        add_inflow(setup_, weather_, drops);
    }
    for (const Drop& drop : drops) {
        // Splashes cross seams, or there would be fewer specks beside them.
        if (!setup_.glass().contains(drop.position)) continue;
        const DropBody body =
            drop.velocity.isZero() ? DropBody{.drop = drop} : relay_.entering(drop);
        if (exclusion_.admits(body.drop)) arrive(body);
    }
    if (weather_.tick == 0) {
        for (const Drop& drop : placed_drops(setup_)) arrive({.drop = drop});
    }
    for (const Hero& hero : heroes_) {
        if (hero.land_tick() == weather_.tick && owns(setup_, hero.position()))
            arrive(hero.landing(setup_.settings, weather_));
    }
}

void Simulation::break_streams() {
    while (!beads_.empty() && beads_.begin()->first.first <= weather_.tick) {
        deposit({.drop = beads_.extract(beads_.begin()).mapped()}, false);
    }
    while (!tracks_.empty() && tracks_.front().shown_until(setup_.track_memory) + 1 < weather_.time)
        tracks_.pop_front();
}

void Simulation::move_runners() {
    const std::vector<std::pair<uint64_t, Slot>> runners(runners_.begin(), runners_.end());
    for (const auto& [key, listed] : runners) {
        // It may have been swallowed, or have swallowed another, earlier in this tick.
        if (const auto found = runners_.find(key); found != runners_.end()) move(found->second);
    }
}

void Simulation::move(Slot slot) {
    DropBody& body = field_[slot];
    Drop& drop = body.drop;
    RunState& run = *body.run;
    if (body.hero >= 0) {
        if (heroes_[body.hero].held(weather_)) return;
        drop.velocity = heroes_[body.hero].slide(drop, run, weather_);
        if (drop.velocity.isZero()) return;
    } else {
        drop.velocity = slide(drop, run);
        if (drop.velocity.isZero()) {
            runners_.erase(drop.key);
            body.run.reset();
            body.changed_tick = weather_.tick;
            rest(slot);
            if (observer_ != nullptr) observer_->rested(drop, weather_.time);
            return;
        }
        drop.velocity = exclusion_.deflected(drop, drop.velocity / run.speed) * run.speed;
    }

    const double step = run.speed * tick_length;
    drop.position += drop.velocity * tick_length;
    run.travelled += step;
    run.recent_speed = run.points_laid == 0 ? run.speed : blend(run.recent_speed, run.speed, 0.03);
    streamline(drop, step, run.travelled, setup_.settings, weather_);
    shed(body);
    fit_beside_matte(body);
    field_.moved(slot);

    const bool gone = drop.radius < smallest_radius ||
                      !setup_.glass().grown(drop.bounding_radius).contains(drop.position);
    if (!gone && !field_.first_touching(drop)) return;
    runners_.erase(drop.key);
    if (gone) {
        budget_.run_off += field_.take(slot).drop.volume;
    } else {
        deposit(field_.take(slot), true);
    }
}

Vec2 Simulation::slide(Drop& drop, RunState& run) {
    relay_.judge(drop, run);
    if (run.growth == 0) return glass_.slide(drop, run, weather_);
    const double before = drop.volume;
    const Vec2 heading =
        drop.velocity.isZero() ? weather_.drive(drop).normalized() : drop.velocity.normalized();
    Vec2 velocity = Relay::carry(drop, run, heading);
    (drop.volume > before ? budget_.landed : budget_.run_off) += std::abs(drop.volume - before);
    return velocity;
}

void Simulation::shed(DropBody& body) {
    const std::optional<Trail> trail = lay_trail(body.drop, *body.run, setup_.settings, weather_);
    if (!trail) return;
    tracks_.push_back(trail->track);
    glass_.wet(trail->track);
    if (observer_ != nullptr) observer_->laid(*trail, body.drop.key);
    if (!trail->bead) return;
    body.drop.resize(body.drop.volume - trail->bead->volume);
    beads_.emplace(std::pair(tick_at(trail->track.break_time()), trail->bead->key), *trail->bead);
}

void Simulation::visit_resting() {
    while (!visits_.empty() && std::get<0>(visits_.top()) <= weather_.tick) {
        const auto [due, key, slot] = visits_.top();
        visits_.pop();
        if (!field_.holds(slot, key) || field_[slot].run || field_[slot].due_tick != due) continue;

        DropBody& body = field_[slot];
        Drop& drop = body.drop;
        if (lets_go(drop)) {
            body.run.emplace();
            runners_.emplace(key, slot);
            continue;
        }
        const double humidity = setup_.settings.rain.humidity.at(weather_.frame);
        const double waited = static_cast<double>(weather_.tick - body.changed_tick) * tick_length;
        const double shrunk =
            square(drop.radius) - physics::drying_rate(drop.contact_angle, humidity) * waited;
        if (shrunk < square(drop.radius - drying_step / 2)) {
            const double left =
                shrunk < square(smallest_radius) ? 0 : std::pow(shrunk / square(drop.radius), 1.5);
            budget_.evaporated += drop.volume * (1 - left);
            drop.resize(drop.volume * left);
            body.changed_tick = weather_.tick;
            if (observer_ != nullptr) observer_->dried(drop, weather_.time);
        }
        if (drop.volume == 0) {
            field_.take(slot);
        } else {
            field_.moved(slot);
            rest(slot);
        }
    }
}

void Simulation::arrive(const DropBody& body) {
    budget_.landed += body.drop.volume;
    deposit(body, true);
}

/// Puts water on the pane, merging it with all that it touches.
void Simulation::deposit(DropBody body, bool announce) {
    std::optional<Drop> overflow;
    for (;;) {
        const std::optional<Slot> other = field_.first_touching(body.drop);
        if (!other) break;
        if (field_[*other].run) runners_.erase(field_[*other].drop.key);
        body = joined(body, field_.take(*other));
        fit_beside_matte(body);
        announce = true;
    }
    if (body.hero >= 0 && heroes_[body.hero].held(weather_) &&
        body.drop.volume > heroes_[body.hero].capacity()) {
        const double kept = 0.8 * heroes_[body.hero].capacity();
        overflow = landed_drop(
            hash_of(body.drop.key, RandomDomain::overflow, weather_.tick, body.drop.volume),
            body.drop.position, body.drop.volume - kept, setup_.settings, weather_);
        body.drop.resize(kept);
        overflow->position +=
            weather_.drive(*overflow).normalized() *
            (body.drop.bounding_radius + overflow->bounding_radius + 2 * contact_gap);
    }

    body.changed_tick = weather_.tick;
    if (!body.run && lets_go(body.drop)) body.run.emplace();
    const Slot slot = field_.add(body);
    if (body.run) {
        runners_[body.drop.key] = slot;
    } else {
        rest(slot);
        if (observer_ != nullptr && announce) observer_->rested(field_[slot].drop, weather_.time);
    }
    if (overflow) deposit({.drop = *overflow}, true);
}

DropBody Simulation::joined(const DropBody& a, const DropBody& b) const {
    const auto rank = [](const DropBody& body) {
        return std::tuple(body.hero >= 0, body.run.has_value(), body.drop.volume, body.drop.key);
    };
    const bool keep_a = rank(a) > rank(b);
    const DropBody& keeper = keep_a ? a : b;
    DropBody body = keeper;
    body.drop = merged(keeper.drop, (keep_a ? b : a).drop, setup_.settings, weather_);
    if (keeper.hero >= 0) {
        body.drop.position = keeper.drop.position;
        body.drop.velocity = keeper.drop.velocity;
    }
    return body;
}

/// Water that cannot keep off the black of the matte drains away.
void Simulation::fit_beside_matte(DropBody& body) {
    Drop& drop = body.drop;
    const double room = std::max(exclusion_.clearance(drop.position), smallest_radius / 2);
    if (body.hero >= 0 || room >= drop.bounding_radius) return;
    const double kept = drop.volume * std::pow(room / drop.bounding_radius, 3);
    budget_.run_off += drop.volume - kept;
    drop.resize(kept);
}

/// Schedules the next visit to a resting drop, soon if a gust or a wet track could move it.
void Simulation::rest(Slot slot) {
    DropBody& body = field_[slot];
    const Drop& drop = body.drop;
    const WaterSettings& settings = setup_.settings;
    const double heaviest =
        physics::density * physics::gravity * drop.volume * std::sin(settings.pane.tilt.highest());
    const double strongest = Vec2(heaviest, strongest_wind_force_ * square(drop.radius)).norm();
    const double drying = physics::drying_rate(drop.contact_angle, settings.rain.humidity.lowest());
    const double wait = strongest > glass_.least_hold(drop)
                            ? 0.25
                            : std::min(2 * drop.radius * drying_step / drying, longest_rest);
    const double stagger = Random(drop.key, RandomDomain::drying, weather_.tick).uniform(0.6, 1.4);
    body.due_tick = weather_.tick + 1 + tick_at(wait * stagger);
    visits_.emplace(body.due_tick, drop.key, slot);
}

bool Simulation::lets_go(const Drop& drop) const {
    const Vec2 drive = weather_.drive(drop);
    const double force = drive.norm();
    return force > glass_.least_hold(drop) &&
           force > glass_.hold(drop, drive / force, weather_.time);
}

}  // namespace rainshot
