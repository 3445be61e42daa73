// How a Simulation moves its runners.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/core/noise.h"
#include "water/simulation/outline.h"
#include "water/simulation/patch.h"
#include "water/simulation/runner.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

constexpr double longest_slip = 28.0_mm;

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

}  // namespace rainshot
