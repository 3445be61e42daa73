#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/core/grid.h"
#include "water/simulation/clock.h"
#include "water/simulation/drop.h"
#include "water/simulation/settings.h"
#include "water/simulation/wiper.h"

namespace rainshot {

/// A point on a runner's path, and what the stream there is like.
struct TrackPoint {
    Vec2 centre = Vec2::Zero();  ///< Where the head passed.
    Vec2f snag = Vec2f::Zero();  ///< The stream settles this far from `centre`.
    float head_radius = 0;
    float stream_radius = 0;
    float contact_angle = 0;
    float thinning = 0;     ///< The fraction of its width that the stream loses before it breaks.
    float baring_time = 0;  ///< How long until the glass beside the stream shows its scraps.
    float life = 0;         ///< How long until it breaks.
    double time = 0;        ///< When the head passed.
};

/// A short stretch of a runner's path: a stream at first, and a clear track through fog for longer.
struct Track {
    uint32_t id = 0;
    double began = 0;  ///< When the runner let go.
    TrackPoint from;
    TrackPoint to;
    bool shared = false;  ///< As for a drop.

    double break_time() const { return to.time + to.life; }
    double shown_until(double memory) const { return std::max(break_time(), to.time + memory); }
};

/// Everything on the pane at one instant.
struct Water {
    double time = 0;
    std::vector<Drop> drops;
    std::vector<Track> tracks;
};

/// A matte that may change from one frame to the next, between `first` and `last`.
struct MovingMatte {
    std::function<Matte(int frame)> at;
    int first = 1;
    int last = 1;
    uint64_t identity = 0;  ///< It is the same for two only if all their frames are.

    bool operator==(const MovingMatte& other) const { return identity == other.identity; }
};

/// Patches are counted from the one in the middle of the glass, rightwards and upwards.
struct PatchIndex {
    int column = 0;
    int row = 0;

    auto operator<=>(const PatchIndex&) const = default;
};

/// All that decides where the water goes.
struct WaterSetup {
    WaterSettings settings;
    uint64_t seed = 1;
    Box pane;
    RainClock clock;  ///< It only converts keyframes and heroes' frames to seconds.
    std::vector<DropRecord> placed;
    std::optional<MovingMatte> density;
    double track_memory = 0;           ///< Tracks are reported at least this long.
    std::optional<Box> whole_glass{};  ///< It is set if `pane` is only one patch of the glass.
    PatchIndex patch{};
    std::vector<Wiper> wipers{};

    Box glass() const { return whole_glass.value_or(pane); }
    /// Keys what lands. Gusts and dirt are keyed by `seed`, since all patches share them.
    uint64_t rain_seed() const {
        return seed + (static_cast<uint64_t>(patch.column) << 32U) +
               (static_cast<uint64_t>(patch.row) << 48U);
    }

    bool operator==(const WaterSetup&) const = default;
};

/// The water through time.
class WaterSource {
public:
    virtual ~WaterSource() = default;
    /// Replaces the contents of `water`. Times must not decrease from call to call.
    virtual void water_at(double time, Water& water) = 0;
};

}  // namespace rainshot
