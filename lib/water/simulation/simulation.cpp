#include "water/simulation/simulation.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "water/simulation/bow_wave.h"
#include "water/simulation/outline.h"
#include "water/simulation/patch.h"
#include "water/simulation/placed.h"
#include "water/simulation/rainfall.h"
#include "water/simulation/runner.h"
#include "water/simulation/scatter.h"

namespace rainshot {
namespace {

// A raindrop spreads this much wider than it ends up.
constexpr double impact_spread = 1.7;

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
    water.drops.append_range(runners);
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

}  // namespace rainshot
