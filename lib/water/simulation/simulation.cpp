#include "water/simulation/simulation.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "water/simulation/bow_wave.h"
#include "water/simulation/outline.h"
#include "water/simulation/patch.h"
#include "water/simulation/physics.h"
#include "water/simulation/placed.h"
#include "water/simulation/rainfall.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/runner.h"
#include "water/simulation/scatter.h"

namespace rainshot {
namespace {

constexpr double smallest_radius = 0.03_mm;
// Drying reaches the picture in steps too small to see, so that most tiles stay unchanged.
constexpr double drying_step = 0.004_mm;
constexpr double longest_rest = 60;
constexpr double longest_slip = 28.0_mm;
// A raindrop spreads this much wider than it ends up, and two drops this much as they merge.
constexpr double impact_spread = 1.7;
constexpr double merge_spread = 1.4;

/// A slipping drop loses all but 1/e of its water to its stream over this distance. That keeps
/// slips short, so that only runners on routes need to cross seams.
double draining_length(const Drop& drop, const RunState& run, const WaterSetup& setup) {
    const double room = room_within(setup, patch_reach, drop.position) - drop.bounding_radius;
    const double most = std::max(room / 2, 0.1_mm);
    if (run.directed) return room < patch_reach ? most : std::numeric_limits<double>::infinity();
    // Among crowded drops a slip would otherwise gain more than it loses, and never stop.
    const double left = std::max(longest_slip - run.travelled, 1.0_mm);
    return std::min({drop.radius * blend(4, 16, square(to_unit(run.pattern))), left, most});
}

}  // namespace

Simulation::Simulation(WaterSetup setup, std::optional<TickCycle> cycle)
    : setup_(std::move(setup)),
      weather_(setup_, first_tick(setup_) - 1),
      exclusion_(setup_.density, weather_.frame),
      glass_(setup_),
      traffic_(setup_, cycle),
      streams_(setup_.pane.grown(patch_reach)),
      settling_(setup_.clock),
      field_(setup_.pane.grown(patch_reach), id_series_of(setup_.patch)),
      strongest_wind_force_(strongest_wind_force(setup_.settings)),
      heaviest_weight_(heaviest_weight(setup_.settings)) {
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
    water_in(Box::around(Vec2::Zero(), std::numeric_limits<float>::max()), time, water);
}

void Simulation::water_in(const Box& area, double time, Water& water) {
    advance_to(time);
    water.time = time;
    water.drops.clear();
    const double early = weather_.time - time;
    std::vector<Drop> runners;
    field_.copy_resting(area, water.drops);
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
    settling_.show(water);
    // The queue may hold expired tracks behind a long-lived one, so they are filtered here.
    water.tracks.clear();
    std::ranges::copy_if(tracks_, std::back_inserter(water.tracks), [&](const Track& track) {
        return time < track.shown_until(setup_.track_memory) &&
               area.grown(4 * track.to.head_radius).contains(track.to.centre);
    });
}

WaterBudget Simulation::budget() const {
    WaterBudget budget = budget_;
    field_.each([&](Slot /*slot*/, const DropBody& body) { budget.present += body.drop.volume; });
    for (const auto& [when, bead] : beads_) budget.present += bead.drop.volume;
    return budget;
}

void Simulation::tick() {
    weather_ = Weather(setup_, weather_.tick + 1);
    exclusion_.advance_to(weather_.frame);
    move_runners();
    break_streams();
    visit_resting();
    land();
    wipe();
    if (observer_ == nullptr) return;
    for (const auto& [key, slot] : runners_) observer_->ran(field_[slot], weather_.time);
}

void Simulation::land() {
    for (const Passage& passage : traffic_.arrivals(setup_, weather_, exclusion_)) {
        const DropBody body = runner_on(passage, setup_, weather_);
        budget_.from_upstream += body.drop.volume;
        settling_.landed(body.drop, weather_.time);
        deposit(body, true);
    }
    std::vector<Drop> drops;
    if (weather_.tick >= tick_at(-setup_.settings.rain.pre_roll)) {
        for (const Impact& impact : impacts_during(setup_, weather_)) {
            add_splat(impact, setup_.settings, weather_, drops);
        }
        add_spray(setup_, weather_, drops);
    }
    for (const Drop& drop : drops) {
        // Splashes cross seams, or there would be fewer specks beside them.
        if (!setup_.glass().contains(drop.position) || !exclusion_.admits(drop)) continue;
        budget_.landed += drop.volume;
        DropBody body{.drop = drop};
        if (!drop.velocity.isZero()) {
            let_go(body);
            body.run->skid = drop.velocity;
        } else if (streams_.touch(drop, weather_.time)) {
            budget_.run_off += drop.volume;
            continue;
        }
        settling_.landed(drop, weather_.time);
        gather_specks(body, impact_spread);
        deposit(body, true);
    }
    if (weather_.tick == 0) {
        for (const Drop& drop : placed_drops(setup_)) arrive({.drop = drop});
    }
    for (const Hero& hero : heroes_) {
        if (hero.land_tick() == weather_.tick && owns(setup_, hero.position()))
            arrive(hero.landing(setup_.settings, weather_));
    }
}

void Simulation::wipe() {
    for (size_t i = 0; i < setup_.wipers.size(); ++i) {
        const Wiper& wiper = setup_.wipers[i];
        const Wiper::Arc arc = wiper.arc_between(weather_.time - tick_length, weather_.time);
        const double middle = (arc.low + arc.high) / 2;
        const Capsule blade{wiper.point_at(wiper.heel(), middle),
                            wiper.point_at(wiper.tip(), middle),
                            Wiper::half_width + wiper.tip() * (arc.high - arc.low) / 2};
        // A hero may be anywhere.
        if (heroes_.empty() && !blade.bounds().meets(setup_.pane.grown(2 * patch_reach))) continue;

        std::vector<Drop> shed;
        add_shed_water(setup_, i, weather_, shed);
        for (const Drop& drop : shed) {
            if (!setup_.pane.contains(drop.position) || !exclusion_.admits(drop)) continue;
            budget_.from_wipers += drop.volume;
            deposit({.drop = drop}, true);
        }
        for (const Slot slot : field_.near(blade)) {
            const Drop& drop = field_[slot].drop;
            if (!wiper.takes(wiper.polar_of(drop.position), drop.bounding_radius, arc)) continue;
            runners_.erase(drop.key);
            budget_.wiped += field_.take(slot).drop.volume;
        }
    }
}

void Simulation::break_streams() {
    while (!beads_.empty() && beads_.begin()->first.first <= weather_.tick) {
        const Bead bead = beads_.extract(beads_.begin()).mapped();
        if (wiped(setup_.wipers, bead.drop.position, bead.drop.radius, bead.laid, weather_.time)) {
            budget_.wiped += bead.drop.volume;
            continue;
        }
        settling_.broke_off(bead.drop, bead.along, weather_.time);
        deposit({.drop = bead.drop}, false);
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
    const double travelled = run.travelled;
    bool gone = false;
    if (drop.shared) {
        if (!follow(body)) {
            runners_.erase(drop.key);
            DropBody left = field_.take(slot);
            if (!left.run->passage.ends || !owns(setup_, left.drop.position)) {
                budget_.run_off += left.drop.volume;
                return;
            }
            // From the end of its route it slips on by its own weight, as this patch's drop.
            left.drop.shared = false;
            left.run->passage = {};
            return deposit(left, true);
        }
    } else if (slide(body)) {
        gone = drop.radius < smallest_radius ||
               !setup_.glass().grown(drop.bounding_radius).contains(drop.position);
    } else {
        if (body.hero >= 0) return;
        runners_.erase(drop.key);
        body.run.reset();
        body.changed_tick = weather_.tick;
        if (is_route_id(drop.id)) {
            // Another runner will soon need that id.
            DropBody renamed = field_.take(slot);
            renamed.drop.id = 0;
            slot = field_.add(renamed);
        }
        rest(slot);
        if (observer_ != nullptr) observer_->rested(field_[slot].drop, weather_.time);
        return;
    }

    streamline(drop, run.travelled - travelled, run.pattern, run.travelled, setup_.settings,
               weather_);
    fit_beside_matte(body);
    shed(body);
    field_.moved(slot);

    if (!gone && !field_.first_touching(drop)) return;
    runners_.erase(drop.key);
    if (gone) {
        budget_.run_off += field_.take(slot).drop.volume;
    } else {
        deposit(field_.take(slot), true);
    }
}

/// Returns false once the runner's passage is over.
bool Simulation::follow(DropBody& body) {
    const Passage& passage = body.run->passage;
    if (weather_.time - passage.departed > passage.last_age) return false;
    const double before = body.drop.volume;
    follow_route(body.drop, *body.run, setup_, weather_);
    const double gain = body.drop.volume - before;
    (gain > 0 ? budget_.from_upstream : budget_.run_off) += std::abs(gain);
    return true;
}

/// Moves a hero or a slipping drop. Returns false if it stands still.
bool Simulation::slide(DropBody& body) {
    Drop& drop = body.drop;
    RunState& run = *body.run;
    if (body.hero >= 0) {
        if (heroes_[body.hero].held(weather_)) return false;
        drop.velocity = heroes_[body.hero].slide(drop, run, weather_);
    } else {
        drop.velocity = glass_.slide(drop, run, weather_);
    }
    if (drop.velocity.isZero()) return false;

    const double step = run.speed * tick_length;
    if (body.hero < 0) {
        drop.velocity = exclusion_.deflected(drop, drop.velocity / run.speed) * run.speed;
        drain(drop, drop.volume * std::exp(-step / draining_length(drop, run, setup_)));
    }
    drop.position += drop.velocity * tick_length;
    run.recent_speed = run.travelled == 0 ? run.speed : blend(run.recent_speed, run.speed, 0.03);
    run.travelled += step;
    return true;
}

void Simulation::drain(Drop& drop, double volume_kept) {
    budget_.run_off += drop.volume - volume_kept;
    drop.resize(volume_kept);
}

void Simulation::shed(DropBody& body) {
    std::optional<Trail> trail = lay_trail(body.drop, *body.run, setup_.settings, weather_);
    if (!trail) return;
    const Track& track = trail->track;
    if (trail->bead) {
        const Drop& bead = *trail->bead;
        const bool ours = !track.shared || owns(setup_, track.to.centre);
        if (!ours || exclusion_.clearance(bead.position) < bead.bounding_radius ||
            !setup_.glass().contains(bead.position))
            trail->bead.reset();
    }
    tracks_.push_back(track);
    glass_.wet(track);
    streams_.add(track);
    if (observer_ != nullptr) observer_->laid(*trail, body.drop.key);
    if (!trail->bead) return;
    if (track.shared) {
        budget_.from_upstream += trail->bead->volume;
    } else {
        body.drop.resize(body.drop.volume - trail->bead->volume);
    }
    beads_.emplace(std::pair(tick_at(trail->bead_time), trail->bead->key),
                   Bead{*trail->bead, track.to.centre - track.from.centre, weather_.time});
}

void Simulation::visit_resting() {
    while (!visits_.empty() && std::get<0>(visits_.top()) <= weather_.tick) {
        const auto [due, key, slot] = visits_.top();
        visits_.pop();
        if (!field_.holds(slot, key) || field_[slot].run || field_[slot].due_tick != due) continue;

        DropBody& body = field_[slot];
        Drop& drop = body.drop;
        if (lets_go(drop)) {
            let_go(body);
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

void Simulation::arrive(DropBody body) {
    budget_.landed += body.drop.volume;
    deposit(std::move(body), true);
}

/// Water that spreads and draws in again takes up the specks round it, and leaves clear glass.
void Simulation::gather_specks(DropBody& body, double spread) {
    constexpr double least_radius = 0.45_mm;
    if (body.drop.radius < least_radius) return;
    const Drop widest =
        spherical_cap(body.drop.key, body.drop.position, body.drop.volume * spread * square(spread),
                      body.drop.contact_angle);
    while (const auto speck = field_.first_touching(widest, 0.03 * body.drop.volume)) {
        // Runners and placed drops are joined only by touching them.
        if (field_[*speck].run || field_[*speck].drop.id < first_event_id) break;
        body.drop.resize(body.drop.volume + field_.take(*speck).drop.volume);
    }
    fit_beside_matte(body);
}

/// Puts water on the pane, merging it with all that it touches.
void Simulation::deposit(DropBody body, bool announce) {
    for (;;) {
        const std::optional<Slot> other = field_.first_touching(body.drop);
        if (!other) break;
        if (field_[*other].run) runners_.erase(field_[*other].drop.key);
        const double larger = std::max(body.drop.volume, field_[*other].drop.volume);
        body = joined(body, field_.take(*other));
        if (!body.run && body.drop.volume > 1.15 * larger) gather_specks(body, merge_spread);
        fit_beside_matte(body);
        announce = true;
    }
    if (body.hero >= 0 && heroes_[body.hero].held(weather_) &&
        body.drop.volume > heroes_[body.hero].capacity()) {
        drain(body.drop, heroes_[body.hero].capacity());
    }

    body.changed_tick = weather_.tick;
    if (!body.run && lets_go(body.drop)) let_go(body);
    const Slot slot = field_.add(body);
    if (body.run) {
        runners_[body.drop.key] = slot;
    } else {
        rest(slot);
        if (observer_ != nullptr && announce) observer_->rested(field_[slot].drop, weather_.time);
    }
}

DropBody Simulation::joined(const DropBody& a, const DropBody& b) {
    const auto rank = [](const DropBody& body) {
        return std::tuple(body.hero >= 0, body.drop.shared, body.run.has_value(), body.drop.volume,
                          body.drop.key);
    };
    const bool keep_a = rank(a) > rank(b);
    const DropBody& keeper = keep_a ? a : b;
    const Drop& other = (keep_a ? b : a).drop;
    DropBody body = keeper;
    body.drop = merged(keeper.drop, other, setup_.settings, weather_);
    body.drop.shared = keeper.drop.shared;
    if (keeper.drop.shared) lure(keeper.drop, *body.run, other);
    if (keeper.hero >= 0 || keeper.drop.shared) {
        body.drop.position = keeper.drop.position;
        body.drop.velocity = keeper.drop.velocity;
    }
    settling_.merged(body.drop, keeper.drop, other, weather_.time);
    return body;
}

/// Water that cannot keep off the black of the matte drains away.
void Simulation::fit_beside_matte(DropBody& body) {
    Drop& drop = body.drop;
    const double room = std::max(exclusion_.clearance(drop.position), smallest_radius / 2);
    if (body.hero >= 0 || room >= drop.bounding_radius) return;
    drain(drop, drop.volume * std::pow(room / drop.bounding_radius, 3));
}

/// Schedules the next visit to a resting drop, soon if a gust or a wet track could move it.
void Simulation::rest(Slot slot) {
    DropBody& body = field_[slot];
    const Drop& drop = body.drop;
    const WaterSettings& settings = setup_.settings;
    const Vec2 forces(heaviest_weight_ * drop.volume, strongest_wind_force_ * square(drop.radius));
    // Wind is square to the weight, but a vehicle's airflow need not be.
    const double strongest = settings.vehicle.moves() ? forces.sum() : forces.norm();
    const double drying = physics::drying_rate(drop.contact_angle, settings.rain.humidity.lowest());
    const double wait = strongest > glass_.least_hold(drop)
                            ? 0.25
                            : std::min(2 * drop.radius * drying_step / drying, longest_rest);
    const double stagger = Random(drop.key, RandomDomain::drying, weather_.tick).uniform(0.6, 1.4);
    body.due_tick = weather_.tick + 1 + tick_at(wait * stagger);
    visits_.emplace(body.due_tick, drop.key, slot);
}

void Simulation::let_go(DropBody& body) const {
    body.run = RunState{.pattern = hash_of(body.drop.key, RandomDomain::slip, weather_.tick),
                        .directed = body.drop.id != 0 && body.drop.id < first_event_id};
}

bool Simulation::lets_go(const Drop& drop) const {
    // The starting drops wait for the rain to begin, however early the simulation does.
    if (weather_.time < -setup_.settings.rain.pre_roll) return false;
    const Vec2 drive = weather_.drive(drop);
    const double force = drive.norm();
    return force > glass_.least_hold(drop) &&
           force > glass_.hold(drop, drive / force, weather_.time);
}

}  // namespace rainshot
