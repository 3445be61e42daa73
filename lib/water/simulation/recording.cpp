#include "water/simulation/recording.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/core/noise.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

constexpr int ticks_per_state = 4;
constexpr double longest_overtime = 40;
// Steps this small cannot be seen, and leave most tiles unchanged in most frames.
constexpr double dwindling_step = 0.02_mm;

class Recorder final : public SimulationObserver {
public:
    Recorder(const Water& first, double length) : stop_(first.time + length - tick_length / 2) {
        for (const Drop& drop : first.drops) {
            if (drop.velocity.isZero()) {
                rested(drop, first.time);
                recording_.rests.back().older = true;
            } else if (!drop.directed()) {
                open_[drop.key] = {.last = {first.time, drop}};
            }
        }
    }

    void rested(const Drop& drop, double time) override {
        const auto before = resting_.extract(drop.key);
        if (time > stop_) return;
        const double volume_before =
            before ? recording_.rests[before.mapped()].states.back().drop.volume : 0;
        resting_[drop.key] = recording_.rests.size();
        recording_.rests.push_back({.states = {{time, drop}}, .volume_before = volume_before});
    }

    void dried(const Drop& drop, double time) override {
        const auto found = resting_.find(drop.key);
        if (found == resting_.end()) return;
        Lifetime& life = recording_.rests[found->second];
        if (drop.volume == 0) life.end = time;
        if (drop.volume > 0) life.states.push_back({time, drop});
    }

    void ran(const DropBody& body, double time) override {
        const auto [entry, began] = open_.try_emplace(body.drop.key);
        OpenRun& run = entry->second;
        run.last = {time, body.drop};
        if (began) resting_.erase(body.drop.key);
        if (began && time <= stop_) run.life = Lifetime{.moving = true, .hero = body.hero >= 0};
        if (run.life && run.ticks++ % ticks_per_state == 0) run.life->states.push_back(run.last);
    }

    void laid(const Trail& trail, uint64_t runner) override {
        const auto found = open_.find(runner);
        if (found != open_.end() && found->second.life) found->second.life->trails.push_back(trail);
    }

    /// Closes the runs last seen before `time`, and says whether any recorded run is still going.
    bool close_runs(double time) {
        bool going = false;
        for (auto& [key, run] : open_) {
            if (!run.life) continue;
            if (run.last.time >= time) {
                going = going || !run.last.drop.velocity.isZero();
                continue;
            }
            if (run.life->states.back().time < run.last.time) run.life->states.push_back(run.last);
            run.life->end = run.last.time + tick_length;
            recording_.runs.push_back(std::move(*run.life));
        }
        std::erase_if(open_, [&](const auto& entry) { return entry.second.last.time < time; });
        return going;
    }

    RecordedPeriod take() { return std::move(recording_); }

private:
    /// A run that began outside the recorded period is followed, but has no `life` to record into.
    struct OpenRun {
        DropState last;
        std::optional<Lifetime> life{};
        int ticks = 0;
    };

    double stop_;
    RecordedPeriod recording_;
    std::unordered_map<uint64_t, OpenRun> open_;
    std::unordered_map<uint64_t, size_t> resting_;
};

}  // namespace

Drop Lifetime::at(double time) const {
    const auto next = std::ranges::upper_bound(states.begin() + 1, states.end(), time + 1e-7, {},
                                               &DropState::time);
    const DropState& state = next[-1];
    Drop drop = state.drop;
    if (moving && next != states.end() && time > state.time + 1e-7) {
        drop.position += (next->drop.position - drop.position) *
                         ((time - state.time) / (next->time - state.time));
    }
    if (dwindles) {
        const double last = std::cbrt(volume_before / drop.volume);
        const double steps = std::ceil((1 - last) * drop.radius / dwindling_step);
        const double gone = std::floor(steps * (time - birth()) / (end - birth()) + 1e-6) / steps;
        // As in drying, the wetted area falls evenly.
        if (gone > 0 && gone < 1)
            drop.resize(drop.volume * std::pow(blend(1, square(last), gone), 1.5));
    }
    return drop;
}

RecordedPeriod record(const WaterSetup& setup, double start, double length,
                      const CancellationCheck& check_cancelled) {
    Simulation simulation(
        setup,
        TickCycle{tick_at(start), std::max<int64_t>(1, std::llround(length * ticks_per_second))});
    // Recording starts one tick early, so that what lands on the first frame is seen landing.
    int64_t tick = tick_at(start) - 1;
    for (int64_t early = tick_at(-setup.settings.rain.pre_roll); early < tick; ++early) {
        check_cancelled();
        simulation.advance_to(static_cast<double>(early) * tick_length);
    }
    Water first;
    simulation.water_at(static_cast<double>(tick) * tick_length, first);
    Recorder recorder(first, length + tick_length);
    simulation.set_observer(&recorder);

    for (bool going = true; going;) {
        check_cancelled();
        const double time = static_cast<double>(++tick) * tick_length;
        simulation.advance_to(time);
        const double overtime = time - start - length;
        going = recorder.close_runs(time - tick_length / 2);
        going = overtime < tick_length || (going && overtime < longest_overtime);
    }
    recorder.close_runs(std::numeric_limits<double>::infinity());
    return recorder.take();
}

}  // namespace rainshot
