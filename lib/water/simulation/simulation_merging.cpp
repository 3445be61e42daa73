// How a Simulation puts water on the pane, and joins what touches.
#include <algorithm>
#include <cmath>

#include "water/simulation/outline.h"
#include "water/simulation/runner.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

// Two drops spread this much wider as they merge than they end up.
constexpr double merge_spread = 1.4;

}  // namespace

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
        if (field_[*speck].run || field_[*speck].drop.directed()) break;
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

}  // namespace rainshot
