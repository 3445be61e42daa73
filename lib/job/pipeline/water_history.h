#pragma once

#include <map>

#include "base/core/frame_list.h"
#include "job/pipeline/progress.h"
#include "water/simulation/simulation.h"

namespace rainshot {

/// A shot's water at any time, in any order.
class WaterHistory {
public:
    struct Inputs {
        WaterSetup setup;
        FrameList loop;  ///< The frames that repeat, if any do.
        /// Keeps copies of the simulation, so that going back does not mean starting again.
        bool rewinds;

        std::unique_ptr<WaterHistory> make() const { return std::make_unique<WaterHistory>(*this); }
        bool operator==(const Inputs&) const = default;
    };

    explicit WaterHistory(Inputs inputs);

    /// Throws Abandoned if `progress` is; the work so far is not lost.
    void water_at(double time, Water& water, Progress& progress);

private:
    void start_before(double time);
    void simulate(double time, Progress& progress);
    void keep_copy(int second);

    WaterSetup setup_;
    FrameList loop_;
    bool rewinds_;
    std::unique_ptr<WaterSource> timeless_;  ///< Frozen or looping water.
    std::optional<Simulation> simulation_;
    double time_ = 0;
    std::map<int, Simulation> copies_;  ///< By second.
    int seconds_apart_ = 1;
};

}  // namespace rainshot
