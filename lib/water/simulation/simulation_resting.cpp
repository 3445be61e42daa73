// How a Simulation dries its resting drops, and lets them go.
#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

// Drying reaches the picture in steps too small to see, so that most tiles stay unchanged.
constexpr double drying_step = 0.004_mm;
constexpr double longest_rest = 60;

}  // namespace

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
                        .directed = body.drop.directed()};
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
