#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/core/frame_list.h"
#include "water/simulation/simulation.h"
#include "water/simulation/stitch.h"

namespace rainshot {

/// One patch's water at any time, in any order.
class PatchHistory {
public:
    /// Long work calls this with the fraction done, if it is known. It cancels by throwing.
    using Heartbeat = std::function<void(std::optional<double>)>;

    /// `loop` holds the frames that repeat, if any do.
    PatchHistory(PatchIndex patch, const WaterSetup& whole, FrameList loop);

    /// Keeps up to `most_copies` of the simulation, so that going back need not start again.
    void go_to(double time, const Box& area, size_t most_copies, const Heartbeat& heartbeat);
    const PatchWater& water() const { return water_; }

private:
    void start_before(double time);
    void keep_copy(int second, size_t most_copies);

    WaterSetup setup_;
    FrameList loop_;
    std::unique_ptr<WaterSource> looping_;
    std::optional<Simulation> simulation_;
    double time_ = 0;
    std::map<int, Simulation> copies_;  ///< By second.
    int seconds_apart_ = 1;
    PatchWater water_;
};

}  // namespace rainshot
