#pragma once

#include "water/simulation/recording.h"

namespace rainshot {

/// Water that repeats exactly.
///
/// One period of a real simulation is recorded and wound onto a circle of time, so that what is
/// still running at its end runs on at its start. Where that brings water together, the lesser
/// gives way as it would in a merge: a runner ends in a larger one, a resting drop stays until a
/// runner or a larger drop covers it, and what would land on larger water is left out. Drops that
/// are swept away land again a period after they first did, and those that are never touched stay.
/// Rain that nothing sweeps away must still make room for its return, so it dries within the
/// period.
class Loop final : public WaterSource {
public:
    Loop(
        const WaterSetup& setup, int first_frame, int frame_count,
        const CancellationCheck& check_cancelled = [] {});

    /// Unlike a simulation, a loop can be asked for times in any order.
    void water_at(double time, Water& water) override;

private:
    /// The indices of what may be seen during one bucket of the period.
    struct VisibleSet {
        std::vector<uint32_t> lives;
        std::vector<uint32_t> tracks;
    };

    double time_shown(const Track& track) const;

    double period_;
    double track_memory_;
    std::vector<Lifetime> lives_;
    std::vector<Track> tracks_;
    TimeBuckets<VisibleSet> visible_;
};

}  // namespace rainshot
