#pragma once

#include <vector>

#include "water/simulation/water.h"

namespace rainshot {

/// Finds the streams that have not yet broken.
class LiveStreams {
public:
    explicit LiveStreams(const Box& area) : cells_(area, 4.0_mm) {}

    void add(const Track& track);
    bool touch(const Drop& drop, double time) const;

private:
    struct Stretch {
        Capsule shape;
        double break_time;
    };

    Grid<std::vector<Stretch>> cells_;
};

}  // namespace rainshot
