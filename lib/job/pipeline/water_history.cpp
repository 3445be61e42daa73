#include "job/pipeline/water_history.h"

#include <algorithm>
#include <cmath>

#include "water/simulation/loop.h"
#include "water/simulation/placed.h"

namespace rainshot {

WaterHistory::WaterHistory(Inputs inputs)
    : setup_(std::move(inputs.setup)), loop_(std::move(inputs.loop)), rewinds_(inputs.rewinds) {}

void WaterHistory::water_at(double time, Water& water, Progress& progress) {
    if (!timeless_ && setup_.settings.drops.frozen) {
        timeless_ = std::make_unique<FrozenDrops>(setup_);
    } else if (!timeless_ && !loop_.empty()) {
        timeless_ = std::make_unique<Loop>(setup_, loop_.front(), loop_.size(),
                                           [&] { progress.throw_if_abandoned(); });
    }
    if (timeless_) return timeless_->water_at(time, water);
    start_before(time);
    simulate(time, progress);
    simulation_->water_at(time, water);
}

void WaterHistory::start_before(double time) {
    const bool on_the_way = simulation_ && time_ <= time;
    const auto later = copies_.upper_bound(static_cast<int>(std::floor(time)));
    if (later != copies_.begin()) {
        const auto& [second, copy] = *std::prev(later);
        if (on_the_way && second <= time_) return;
        simulation_.emplace(copy);
        time_ = second;
    } else if (!on_the_way) {
        simulation_.emplace(setup_);
        time_ = std::min(-setup_.settings.rain.pre_roll, time);
    }
}

void WaterHistory::simulate(double time, Progress& progress) {
    const double from = time_;
    for (int second = static_cast<int>(std::floor(time_)) + 1; second <= time; ++second) {
        simulation_->advance_to(second);
        time_ = second;
        if (rewinds_) keep_copy(second);
        if (time - second < 1) continue;
        progress.update("rain", second - from, time - from);
        progress.throw_if_abandoned();
    }
    time_ = time;
}

void WaterHistory::keep_copy(int second) {
    if (second < 0 || second % seconds_apart_ != 0) return;
    copies_.try_emplace(second, *simulation_);
    // About a square metre of glass in all, which bounds their memory.
    const double most = std::clamp(1 / setup_.pane.size().prod(), 1.0, 16.0);
    if (static_cast<double>(copies_.size()) <= most) return;
    seconds_apart_ *= 2;
    std::erase_if(copies_, [&](const auto& copy) { return copy.first % seconds_apart_ != 0; });
}

}  // namespace rainshot
