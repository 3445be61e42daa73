#include "water/simulation/loop.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/core/random.h"
#include "water/simulation/purpose.h"

namespace rainshot {
namespace {

// How long a resting drop typically waits for a runner.
constexpr double typical_rest = 20;

/// Admits lives to the circle, greatest first, so that no two ever touch.
class Weaver {
public:
    Weaver(const WaterSetup& setup, double start, double period, std::vector<Life>& lives)
        : start_(start),
          period_(period),
          frame_time_(1 / setup.rate.per_second()),
          lives_(lives),
          stays_(period, 10, Stays(setup.pane, 4.0_mm)) {}

    /// False if it had to be cut short.
    bool admit_run(Life life) {
        lives_.push_back(std::move(life));
        Life& run = lives_.back();
        for (size_t i = 0; i < run.poses.size(); ++i) {
            const double from = run.poses[i].time;
            const Stay stay{
                lives_.size() - 1,
                {from, (i + 1 < run.poses.size() ? run.poses[i + 1].time : run.end) - from}};
            const Box bounds = bounds_of(stay);
            if (collides(stay, bounds)) {
                run.end = from;
                return false;
            }
            file(stay, bounds);
        }
        return true;
    }

    void admit_rest(Life life) {
        const Drop& drop = life.poses.front().drop;
        const Box bounds = Box::around(drop.position, drop.reach + contact_gap);
        const std::optional<Room> room = room_for(life, bounds);
        if (!room) return;

        if (room->after == period_ && (life.older || life.end > life.birth() + period_)) {
            life.poses.resize(1);
            life.end = life.birth() + period_;
        } else {
            life.end = std::min(life.end, life.birth() + room->after);
            if (life.older && !land_again(life, room->before)) return;
        }
        file({lives_.size(), life.spell()}, bounds);
        lives_.push_back(std::move(life));
    }

private:
    /// A life's time in one small place.
    struct Stay {
        size_t life;
        Spell spell;
    };
    using Stays = Grid<std::vector<std::pair<Stay, Box>>>;

    /// How long a place is clear of other water, up to a period.
    struct Room {
        double before;  ///< Found only for a life that is `older`.
        double after;
    };

    /// From the birth of a resting life. Nothing if it would land on water.
    std::optional<Room> room_for(const Life& life, const Box& bounds) {
        const double birth = life.birth();
        Room room{period_, period_};
        bool on_water = false;
        const auto narrow = [&](const Stay& stay) {
            const bool there = stay.spell.holds(birth, period_);
            const double after = lap_time(stay.spell.start, birth, period_);
            const double before =
                life.older ? lap_time(birth, stay.spell.start + stay.spell.length, period_)
                           : period_;
            if (on_water || (!there && after >= room.after && before >= room.before)) return;
            const auto touches = [&](double time) {
                return touching(life.poses.front().drop, lives_[stay.life].at(time));
            };
            if (!any_instant(stay, touches)) return;
            on_water = there;
            room = {std::min(room.before, before), std::min(room.after, after)};
        };
        for (int64_t later = 0; later < stays_.count(); ++later) {
            each_near(stays_.at(birth, later), bounds, narrow);
            if (on_water) return std::nullopt;
            if (!life.older && room.after < static_cast<double>(later) * stays_.length()) break;
        }
        return room;
    }

    /// The rain of one period already stands for the water that is younger than the gap between
    /// sweeps. What was older lands again at some time in that gap.
    static bool land_again(Life& life, double before) {
        const double gap = before + life.end - life.birth();
        Random random(life.poses.front().drop.key, Purpose::return_in_loop);
        life.poses.resize(1);
        life.poses.front().time = life.end - gap * random.uniform(0.1, 1);
        return random.chance(std::exp(-gap / typical_rest));
    }

    Box bounds_of(const Stay& stay) const {
        const Drop from = lives_[stay.life].at(stay.spell.start);
        const Drop to = lives_[stay.life].at(stay.spell.start + stay.spell.length);
        return Capsule{from.position, to.position, from.reach + contact_gap}.bounds();
    }

    /// Tries every frame within a run's stay, and instants between, lest it jump over a drop.
    template <class Test>
    bool any_instant(const Stay& stay, Test test) const {
        const auto [from, length] = stay.spell;
        if (!lives_[stay.life].moving) return test(from);
        for (const double share : {0.0, 0.25, 0.5, 0.75}) {
            if (test(from + share * length)) return true;
        }
        for (auto frame = static_cast<int64_t>(std::ceil((from - start_) / frame_time_));;
             ++frame) {
            const double time = start_ + static_cast<double>(frame) * frame_time_;
            if (time >= from + length - time_slack) return false;
            if (test(time)) return true;
        }
    }

    bool collides(const Stay& stay, const Box& bounds) {
        bool found = false;
        const auto test = [&](const Stay& other) {
            const bool same_lap =
                other.life == stay.life && stay.spell.start - other.spell.start < period_ / 2;
            if (found || same_lap || !other.spell.meets(stay.spell, period_)) return;
            found = any_instant(stay, [&](double time) {
                const double theirs =
                    other.spell.start + lap_time(time, other.spell.start, period_);
                return other.spell.holds(time, period_) &&
                       touching(lives_[stay.life].at(time), lives_[other.life].at(theirs));
            });
        };
        stays_.each(stay.spell, [&](const Stays& stays) { each_near(stays, bounds, test); });
        return found;
    }

    void file(const Stay& stay, const Box& bounds) {
        stays_.each(stay.spell, [&](Stays& stays) {
            stays.each(stays.range_of(bounds),
                       [&](auto& cell) { cell.emplace_back(stay, bounds); });
        });
    }

    template <class Visit>
    static void each_near(const Stays& stays, const Box& bounds, Visit visit) {
        stays.each(stays.range_of(bounds), [&](const auto& cell) {
            for (const auto& [stay, theirs] : cell) {
                if (theirs.meets(bounds)) visit(stay);
            }
        });
    }

    double start_;
    double period_;
    double frame_time_;
    std::vector<Life>& lives_;
    Slices<Stays> stays_;
};

void sort_greatest_first(std::vector<Life>& lives) {
    std::ranges::sort(lives, std::ranges::greater{}, [](const Life& life) {
        const Drop& drop = life.poses[life.moving ? life.poses.size() / 2 : 0].drop;
        return std::tuple(life.hero, drop.volume, drop.key, life.birth());
    });
}

/// Cuts lives into pieces no longer than the period, and renames any that would share an id.
std::vector<Life> with_unique_ids(std::vector<Life> lives, double period) {
    std::vector<Life> pieces;
    std::unordered_map<uint32_t, std::vector<Spell>> in_use;
    for (size_t i = 0; i < lives.size(); ++i) {
        Life life = std::move(lives[i]);
        if (life.end <= life.birth() + time_slack) continue;
        const double cut = life.birth() + period;
        if (life.end > cut + time_slack) {
            Life& rest = lives.emplace_back(
                Life{.poses = {{cut, life.at(cut)}}, .end = life.end, .moving = true});
            std::ranges::copy_if(life.poses, std::back_inserter(rest.poses),
                                 [&](const Pose& pose) { return pose.time > cut + time_slack; });
            std::erase_if(life.poses, [&](const Pose& pose) { return pose.time > cut + 1; });
            life.end = cut;
        }

        const Spell spell = life.spell();
        const Drop& first = life.poses.front().drop;
        uint32_t id = first.id;
        const auto clashes = [&](const Spell& other) { return other.meets(spell, period); };
        for (int attempt = 0; id == 0 || std::ranges::any_of(in_use[id], clashes); ++attempt) {
            id = id_of_event(first.key, attempt);
        }
        in_use[id].push_back(spell);
        for (Pose& pose : life.poses) pose.drop.id = id;
        pieces.push_back(std::move(life));
    }
    return pieces;
}

}  // namespace

Loop::Loop(const WaterSetup& setup, int first_frame, int frame_count, const Checkpoint& checkpoint)
    : period_(setup.rate.time_of(frame_count + 1)),
      track_memory_(setup.track_memory),
      showing_(period_, 0.5) {
    const double start = setup.rate.time_of(first_frame);
    Recording recording = record(setup, start, period_, checkpoint);
    Weaver weaver(setup, start, period_, lives_);

    sort_greatest_first(recording.runs);
    for (Life& life : recording.runs) {
        const std::vector<Trail> trails = std::exchange(life.trails, {});
        const bool whole = weaver.admit_run(std::move(life));
        const Life& run = lives_.back();
        for (const auto& [track, bead] : trails) {
            if (track.to.time >= run.end) break;
            tracks_.push_back(track);
            if (bead) recording.rests.push_back({.poses = {{track.break_time(), *bead}}});
        }
        // The runner that swallowed this one may not be in the loop.
        Drop left = run.poses.back().drop;
        left.velocity.setZero();
        if (whole && setup.pane.contains(left.position))
            recording.rests.push_back({.poses = {{run.end, left}}});
    }
    sort_greatest_first(recording.rests);
    for (Life& life : recording.rests) weaver.admit_rest(std::move(life));
    lives_ = with_unique_ids(std::move(lives_), period_);

    for (uint32_t i = 0; i < lives_.size(); ++i)
        showing_.each(lives_[i].spell(), [&](Showing& showing) { showing.lives.push_back(i); });
    for (uint32_t i = 0; i < tracks_.size(); ++i) {
        showing_.each({tracks_[i].to.time, time_shown(tracks_[i])},
                      [&](Showing& showing) { showing.tracks.push_back(i); });
    }
}

double Loop::time_shown(const Track& track) const {
    return std::max<double>(track.to.life, track_memory_) + 1;
}

void Loop::water_at(double time, Water& water) {
    water.time = time;
    water.drops.clear();
    water.tracks.clear();
    const Showing& showing = showing_.at(time);
    for (const uint32_t index : showing.lives) {
        const Life& life = lives_[index];
        if (life.spell().holds(time, period_))
            water.drops.push_back(life.at(life.birth() + lap_time(time, life.birth(), period_)));
    }
    // A track's earlier repeats lie exactly under its latest, which hides them.
    for (const uint32_t index : showing.tracks) {
        Track track = tracks_[index];
        const double age = lap_time(time, track.to.time, period_);
        if (age > time_shown(track)) continue;
        const double shift = period_ * std::round((time - age - track.to.time) / period_);
        for (double* when : {&track.began, &track.before.time, &track.from.time, &track.to.time})
            *when += shift;
        water.tracks.push_back(track);
    }
}

}  // namespace rainshot
