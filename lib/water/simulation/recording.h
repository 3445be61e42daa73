#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "water/simulation/circle.h"
#include "water/simulation/trail.h"
#include "water/simulation/water.h"

namespace rainshot {

struct Pose {
    double time = 0;
    Drop drop;
};

/// Some water from when it appears until it goes: one run, or one shape at rest.
struct Life {
    std::vector<Pose> poses;
    double end = std::numeric_limits<double>::infinity();
    bool moving = false;
    bool hero = false;
    bool older = false;  ///< It was already resting when the recording began.
    std::vector<Trail> trails;

    double birth() const { return poses.front().time; }
    Spell spell() const { return {birth(), end - birth()}; }
    Drop at(double time) const;
};

/// What appears on the pane during one stretch of a simulation, each run followed to its end.
struct Recording {
    std::vector<Life> runs;
    std::vector<Life> rests;
};

/// Called every tick of long work, which it may end by throwing.
using Checkpoint = std::function<void()>;

Recording record(const WaterSetup& setup, double start, double length,
                 const Checkpoint& checkpoint);

}  // namespace rainshot
