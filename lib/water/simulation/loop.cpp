#include "water/simulation/loop.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/core/random.h"
#include "water/simulation/patch.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

// How long a resting drop typically waits for a runner.
constexpr double typical_rest = 20;

/// Packs lifetimes greedily into the loop's space and cyclic time, so that no two drops ever touch.
/// What is admitted first keeps its place, so callers start with the largest.
class LoopPacker {
public:
    LoopPacker(const WaterSetup& setup, double start, double period, std::vector<Lifetime>& lives)
        : start_(start),
          period_(period),
          frame_time_(1 / setup.clock.rate.per_second()),
          lives_(lives),
          occupancies_(period, 10, OccupancyGrid(setup.pane.grown(patch_reach), 4.0_mm)) {}

    /// Returns false if the run had to end early, at a collision with water admitted before it.
    bool admit_run(Lifetime life) {
        lives_.push_back(std::move(life));
        Lifetime& run = lives_.back();
        for (size_t i = 0; i < run.states.size(); ++i) {
            const double from = run.states[i].time;
            const Occupancy occupancy{
                lives_.size() - 1,
                {from, (i + 1 < run.states.size() ? run.states[i + 1].time : run.end) - from}};
            const Box bounds = bounds_of(occupancy);
            if (collides(occupancy, bounds)) {
                run.end = from;
                return false;
            }
            file(occupancy, bounds);
        }
        return true;
    }

    void admit_rest(Lifetime life) {
        const Drop& drop = life.states.front().drop;
        const Box bounds = Box::around(drop.position, drop.bounding_radius + contact_gap);
        const std::optional<FreeTime> free_time = free_time_for(life, bounds);
        if (!free_time) return;

        if (free_time->after == period_ && (life.older || life.end > life.birth() + period_)) {
            life.states.resize(1);
            life.end = life.birth() + period_;
            life.dwindles = !life.older && !drop.directed() && life.volume_before < drop.volume;
            if (life.dwindles && life.volume_before == 0) {
                life.end -=
                    period_ * Random(drop.key, RandomDomain::return_in_loop).uniform(0.05, 0.3);
            }
        } else {
            life.end = std::min(life.end, life.birth() + free_time->after);
            if (life.older && !land_again(life, free_time->before)) return;
        }
        file({lives_.size(), life.interval()}, bounds);
        lives_.push_back(std::move(life));
    }

private:
    /// The interval that a drop spends in one small area.
    struct Occupancy {
        size_t life;
        CyclicInterval interval;
    };
    using OccupancyGrid = Grid<std::vector<std::pair<Occupancy, Box>>>;

    /// How long a place is clear of other water, up to a period.
    struct FreeTime {
        double before;  ///< It is computed only for a lifetime that is `older`.
        double after;
    };

    /// Measures the free time around a resting drop's birth. Returns nothing if it would land on
    /// water.
    std::optional<FreeTime> free_time_for(const Lifetime& life, const Box& bounds) {
        const double birth = life.birth();
        FreeTime free_time{period_, period_};
        bool on_water = false;
        const auto narrow = [&](const Occupancy& occupancy) {
            const bool there = occupancy.interval.holds(birth, period_);
            const double after = lap_time(occupancy.interval.start, birth, period_);
            const double before =
                life.older
                    ? lap_time(birth, occupancy.interval.start + occupancy.interval.length, period_)
                    : period_;
            if (on_water || (!there && after >= free_time.after && before >= free_time.before))
                return;
            const Lifetime& other = lives_[occupancy.life];
            const auto touches = [&](double time) {
                return touching(life.states.front().drop,
                                other.moving ? other.at(time) : other.states.front().drop);
            };
            if (!any_instant(occupancy, touches)) return;
            on_water = there;
            free_time = {std::min(free_time.before, before), std::min(free_time.after, after)};
        };
        for (int64_t later = 0; later < occupancies_.count(); ++later) {
            each_near(occupancies_.at(birth, later), bounds, narrow);
            if (on_water) return std::nullopt;
            if (!life.older && free_time.after < static_cast<double>(later) * occupancies_.length())
                break;
        }
        return free_time;
    }

    /// A drop from before the recording must land again after each sweep, at a random time in the
    /// gap between sweeps. The longer the gap, the more the recorded rain refills the place anyway,
    /// so the less likely the drop is to be kept. Returns whether it is kept.
    static bool land_again(Lifetime& life, double before) {
        const double gap = before + life.end - life.birth();
        Random random(life.states.front().drop.key, RandomDomain::return_in_loop);
        life.states.resize(1);
        life.states.front().time = life.end - gap * random.uniform(0.1, 1);
        return random.chance(std::exp(-gap / typical_rest));
    }

    Box bounds_of(const Occupancy& occupancy) const {
        const Drop from = lives_[occupancy.life].at(occupancy.interval.start);
        const Drop to =
            lives_[occupancy.life].at(occupancy.interval.start + occupancy.interval.length);
        return Capsule{from.position, to.position, from.bounding_radius + contact_gap}.bounds();
    }

    /// Tests each frame of the interval and instants between frames, so that a runner cannot tunnel
    /// through a drop.
    template <class Test>
    bool any_instant(const Occupancy& occupancy, Test test) const {
        const auto [from, length] = occupancy.interval;
        if (!lives_[occupancy.life].moving) return test(from);
        for (const double t : {0.0, 0.25, 0.5, 0.75}) {
            if (test(from + t * length)) return true;
        }
        for (auto frame = static_cast<int64_t>(std::ceil((from - start_) / frame_time_));;
             ++frame) {
            const double time = start_ + static_cast<double>(frame) * frame_time_;
            if (time >= from + length - time_slack) return false;
            if (test(time)) return true;
        }
    }

    bool collides(const Occupancy& occupancy, const Box& bounds) {
        bool found = false;
        const auto test = [&](const Occupancy& other) {
            const bool same_lap = other.life == occupancy.life &&
                                  occupancy.interval.start - other.interval.start < period_ / 2;
            if (found || same_lap || !other.interval.meets(occupancy.interval, period_)) return;
            found = any_instant(occupancy, [&](double time) {
                const double theirs =
                    other.interval.start + lap_time(time, other.interval.start, period_);
                return other.interval.holds(time, period_) &&
                       touching(lives_[occupancy.life].at(time), lives_[other.life].at(theirs));
            });
        };
        occupancies_.each(occupancy.interval,
                          [&](const OccupancyGrid& grid) { each_near(grid, bounds, test); });
        return found;
    }

    void file(const Occupancy& occupancy, const Box& bounds) {
        occupancies_.each(occupancy.interval, [&](OccupancyGrid& grid) {
            grid.each(grid.range_of(bounds),
                      [&](auto& cell) { cell.emplace_back(occupancy, bounds); });
        });
    }

    template <class Visit>
    static void each_near(const OccupancyGrid& grid, const Box& bounds, Visit visit) {
        grid.each(grid.range_of(bounds), [&](const auto& cell) {
            for (const auto& [occupancy, theirs] : cell) {
                if (theirs.meets(bounds)) visit(occupancy);
            }
        });
    }

    double start_;
    double period_;
    double frame_time_;
    std::vector<Lifetime>& lives_;
    TimeBuckets<OccupancyGrid> occupancies_;
};

void sort_greatest_first(std::vector<Lifetime>& lives) {
    std::ranges::sort(lives, std::ranges::greater{}, [](const Lifetime& life) {
        const Drop& drop = life.states[life.moving ? life.states.size() / 2 : 0].drop;
        return std::tuple(life.hero, life.states.front().drop.shared, drop.volume, drop.key,
                          life.birth());
    });
}

/// Cuts lifetimes into pieces no longer than the period, and renames any that would share an id.
std::vector<Lifetime> with_unique_ids(std::vector<Lifetime> lives, double period, int id_series) {
    std::vector<Lifetime> pieces;
    std::unordered_map<uint32_t, std::vector<CyclicInterval>> in_use;
    for (size_t i = 0; i < lives.size(); ++i) {
        Lifetime life = std::move(lives[i]);
        if (life.end <= life.birth() + time_slack) continue;
        const double cut = life.birth() + period;
        if (life.end > cut + time_slack) {
            Lifetime& rest = lives.emplace_back(
                Lifetime{.states = {{cut, life.at(cut)}}, .end = life.end, .moving = true});
            std::ranges::copy_if(
                life.states, std::back_inserter(rest.states),
                [&](const DropState& state) { return state.time > cut + time_slack; });
            std::erase_if(life.states,
                          [&](const DropState& state) { return state.time > cut + 1; });
            life.end = cut;
        }

        const CyclicInterval interval = life.interval();
        const Drop& first = life.states.front().drop;
        uint32_t id = first.id;
        const auto clashes = [&](const CyclicInterval& other) {
            return other.meets(interval, period);
        };
        for (int attempt = 0; id == 0 || std::ranges::any_of(in_use[id], clashes); ++attempt) {
            id = id_of_event(first.key, attempt, id_series);
        }
        in_use[id].push_back(interval);
        for (DropState& state : life.states) state.drop.id = id;
        pieces.push_back(std::move(life));
    }
    return pieces;
}

}  // namespace

Loop::Loop(const WaterSetup& setup, int first_frame, int frame_count,
           const CancellationCheck& check_cancelled)
    : period_(setup.clock.rate.time_of(frame_count + 1)),
      track_memory_(setup.track_memory),
      visible_(period_, 0.5) {
    const double start = setup.clock.time_of(first_frame);
    RecordedPeriod recording = record(setup, start, period_, check_cancelled);
    LoopPacker packer(setup, start, period_, lives_);

    sort_greatest_first(recording.runs);
    for (Lifetime& life : recording.runs) {
        const std::vector<Trail> trails = std::exchange(life.trails, {});
        const bool whole = packer.admit_run(std::move(life));
        const Lifetime& run = lives_.back();
        for (const auto& [track, bead, bead_time] : trails) {
            if (track.to.time >= run.end) break;
            tracks_.push_back(track);
            if (bead &&
                !wiped(setup.wipers, bead->position, bead->radius, track.to.time, bead_time))
                recording.rests.push_back({.states = {{bead_time, *bead}}});
        }
        // A finished run leaves a resting drop, since the runner that swallowed it may not be in
        // the loop.
        Drop left = run.states.back().drop;
        left.velocity.setZero();
        left.shared = false;
        if (is_route_id(left.id)) left.id = 0;
        if (whole && setup.pane.contains(left.position))
            recording.rests.push_back({.states = {{run.end, left}}});
    }
    sort_greatest_first(recording.rests);
    for (Lifetime& life : recording.rests) {
        const Drop& drop = life.states.front().drop;
        const auto end = time_wiped(setup.wipers, drop.position, drop.bounding_radius,
                                    life.birth() - 2 * tick_length, life.birth() + period_);
        // The period's own rain refills glass that is wiped.
        if (end && (life.older || *end <= life.birth())) continue;
        life.end = std::min(life.end, end.value_or(life.end));
        packer.admit_rest(std::move(life));
    }
    lives_ = with_unique_ids(std::move(lives_), period_, id_series_of(setup.patch));

    for (uint32_t i = 0; i < lives_.size(); ++i) {
        visible_.each(lives_[i].interval(),
                      [&](VisibleSet& visible) { visible.lives.push_back(i); });
    }
    for (uint32_t i = 0; i < tracks_.size(); ++i) {
        visible_.each({tracks_[i].to.time, time_shown(tracks_[i])},
                      [&](VisibleSet& visible) { visible.tracks.push_back(i); });
    }
}

double Loop::time_shown(const Track& track) const {
    return std::max<double>(track.to.life, track_memory_) + 1;
}

void Loop::water_at(double time, Water& water) {
    water.time = time;
    water.drops.clear();
    water.tracks.clear();
    const VisibleSet& visible = visible_.at(time);
    for (const uint32_t index : visible.lives) {
        const Lifetime& life = lives_[index];
        if (life.interval().holds(time, period_))
            water.drops.push_back(life.at(life.birth() + lap_time(time, life.birth(), period_)));
    }
    // A track's earlier repeats lie exactly under its latest, which hides them.
    for (const uint32_t index : visible.tracks) {
        Track track = tracks_[index];
        const double age = lap_time(time, track.to.time, period_);
        if (age > time_shown(track)) continue;
        const double shift = period_ * std::round((time - age - track.to.time) / period_);
        for (double* when : {&track.began, &track.from.time, &track.to.time}) *when += shift;
        water.tracks.push_back(track);
    }
}

}  // namespace rainshot
