#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "water/simulation/cyclic_time.h"
#include "water/simulation/trail.h"
#include "water/simulation/water.h"

namespace rainshot {

struct DropState {
    double time = 0;
    Drop drop;
};

/// The history of one run, or of one resting drop, from when it appears until it goes.
struct Lifetime {
    std::vector<DropState> states;
    double end = std::numeric_limits<double>::infinity();
    bool moving = false;
    bool hero = false;
    bool older = false;  ///< It was already resting when the recording began.
    std::vector<Trail> trails;
    /// The volume that a resting drop had before it took this shape. It is 0 if it landed.
    double volume_before = 0;
    bool dwindles = false;  ///< It shrinks back to `volume_before` by its end.

    double birth() const { return states.front().time; }
    CyclicInterval interval() const { return {birth(), end - birth()}; }
    Drop at(double time) const;
};

/// What appears on the pane during one stretch of a simulation, each run followed to its end.
struct RecordedPeriod {
    std::vector<Lifetime> runs;
    std::vector<Lifetime> rests;
};

/// Long work calls this every tick. It cancels the work by throwing.
using CancellationCheck = std::function<void()>;

RecordedPeriod record(const WaterSetup& setup, double start, double length,
                      const CancellationCheck& check_cancelled);

}  // namespace rainshot
