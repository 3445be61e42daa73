#pragma once

#include <map>

#include "base/core/frame_list.h"
#include "job/pipeline/patch_history.h"
#include "job/pipeline/progress.h"

namespace rainshot {

/// A shot's water at any time and place, in any order. It simulates the patches that are asked for.
class WaterHistory {
public:
    struct Inputs {
        WaterSetup setup;  ///< Its pane is all the glass.
        FrameList loop;    ///< The frames that repeat, if any do.
        /// Keeps copies of the simulation, so that going back does not mean starting again.
        bool rewinds;

        std::unique_ptr<WaterHistory> make() const { return std::make_unique<WaterHistory>(*this); }
        bool operator==(const Inputs&) const = default;
    };

    explicit WaterHistory(Inputs inputs) : inputs_(std::move(inputs)) {}

    /// Gives the water in `seen`, which is the same whatever else is asked for, and that within
    /// `margin` of it. Throws Abandoned if `progress` is; the work so far is not lost.
    void water_at(double time, const Box& seen, double margin, Water& water, Progress& progress);

private:
    std::vector<PatchHistory*> patches_for(const Box& seen);

    Inputs inputs_;
    std::unique_ptr<WaterSource> frozen_;
    std::map<PatchIndex, PatchHistory> patches_;
};

}  // namespace rainshot
