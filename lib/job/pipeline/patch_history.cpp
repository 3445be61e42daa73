#include "job/pipeline/patch_history.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "water/simulation/loop.h"
#include "water/simulation/patch.h"

namespace rainshot {

PatchHistory::PatchHistory(PatchIndex patch, const WaterSetup& whole, FrameList loop)
    : setup_(setup_of(patch, whole)), loop_(std::move(loop)) {
    if (setup_.whole_glass) setup_.track_memory = std::max(setup_.track_memory, longest_sweep);
    const bool roams = std::ranges::contains(patches_of_running_heroes(whole), patch);
    water_.area = setup_.pane;
    water_.reach =
        within_seams(setup_, roams ? std::numeric_limits<double>::infinity() : patch_reach);
}

void PatchHistory::go_to(double time, const Box& area, size_t most_copies,
                         const Heartbeat& heartbeat) {
    if (!looping_ && !loop_.empty()) {
        looping_ = std::make_unique<Loop>(setup_, loop_.front(), loop_.size(),
                                          [&] { heartbeat(std::nullopt); });
    }
    if (looping_) return looping_->water_at(time, water_.water);

    start_before(time);
    const double from = time_;
    for (int second = static_cast<int>(std::floor(time_)) + 1; second <= time; ++second) {
        simulation_->advance_to(second);
        time_ = second;
        if (most_copies > 0) keep_copy(second, most_copies);
        if (time - second >= 1) heartbeat((second - from) / (time - from));
    }
    time_ = time;
    simulation_->water_in(area, time, water_.water);
}

void PatchHistory::start_before(double time) {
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

void PatchHistory::keep_copy(int second, size_t most_copies) {
    if (second < 0 || second % seconds_apart_ != 0) return;
    copies_.try_emplace(second, *simulation_);
    if (copies_.size() <= most_copies) return;
    seconds_apart_ *= 2;
    std::erase_if(copies_, [&](const auto& copy) { return copy.first % seconds_apart_ != 0; });
}

}  // namespace rainshot
