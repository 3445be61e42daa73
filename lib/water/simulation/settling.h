#pragma once

#include <deque>

#include "water/simulation/water.h"

namespace rainshot {

/// The few milliseconds in which an outline takes its new shape, which only slow motion can show.
/// It changes lobes alone, so no water moves on its account.
class Settling {
public:
    /// It does nothing at frame rates that are too low to show it.
    explicit Settling(const RainClock& clock);

    /// A drop that has just landed spreads.
    void landed(const Drop& drop, double time);
    /// A bead draws itself together from a length of stream that lay along `along`.
    void broke_off(const Drop& bead, const Vec2& along, double time);
    /// The parents of `drop` slide together.
    void merged(const Drop& drop, const Drop& a, const Drop& b, double time);

    /// Takes each drop that is still settling back towards the outline that it had.
    void show(Water& water) const;

private:
    struct Change {
        uint64_t key;
        double began;
        double duration;
        std::array<DropLobe, 2> lobes;
    };

    void add(const Drop& drop, double radius, double time, const std::array<DropLobe, 2>& lobes);

    bool slow_motion_;
    std::deque<Change> changes_;
};

}  // namespace rainshot
