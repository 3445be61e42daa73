#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/core/grid.h"
#include "water/simulation/traffic.h"

namespace rainshot {

/// What a drop needs to remember while it slides.
struct RunState {
    uint64_t pattern = 0;   ///< Keys the shape of its head and its stream.
    bool directed = false;  ///< A hero or a placed drop runs on, where others only slip.
    double speed = 0;
    double recent_speed = 0;
    double bearing = 0;  ///< The heading is this far anticlockwise from the driving force.
    double travelled = 0;
    Vec2 skid = Vec2::Zero();  ///< What is left of the velocity of its impact.

    int mark = 0;  ///< It lays a point of track whenever this changes.
    std::optional<int> mark_laid{};
    std::optional<double> began{};
    TrackPoint last_point{};

    // The rest is for a runner on a route.
    Passage passage{};
    double planned_volume = 0;
    Vec2 jog = Vec2::Zero();   ///< It is this far from its route.
    Vec2 lure = Vec2::Zero();  ///< The jog tends to this.
};

/// A drop together with the state that only the simulation needs.
struct DropBody {
    Drop drop;
    std::optional<RunState> run{};
    int hero = -1;
    int64_t changed_tick = 0;  ///< When it last landed, merged, stopped or dried.
    int64_t due_tick = 0;      ///< When a resting drop is next looked at.
};

/// The drops on the pane, in a uniform grid for neighbour searches. Nothing about one drop depends
/// on the slot that it is kept in, so water far from a change is not disturbed by it.
class DropField {
public:
    using Slot = uint32_t;

    explicit DropField(const Box& pane, int id_series = 0);

    /// Gives the drop an id, unless it brings one that is free.
    Slot add(const DropBody& body);
    DropBody take(Slot slot);
    /// Call after moving or reshaping the drop in `slot`.
    void moved(Slot slot);

    DropBody& operator[](Slot slot) { return bodies_[slot]; }
    const DropBody& operator[](Slot slot) const { return bodies_[slot]; }
    bool holds(Slot slot, uint64_t key) const {
        return bodies_[slot].drop.id != 0 && bodies_[slot].drop.key == key;
    }

    /// Returns the touching drop with the lowest key, so that the order of slots does not matter.
    std::optional<Slot> first_touching(
        const Drop& drop, double most_volume = std::numeric_limits<double>::infinity()) const;

    template <class Visit>
    void each(Visit visit) const {
        for (Slot slot = 0; slot < bodies_.size(); ++slot) {
            if (bodies_[slot].drop.id != 0) visit(slot, bodies_[slot]);
        }
    }

    /// The slots of the drops that may meet a capsule.
    std::vector<Slot> near(const Capsule& capsule) const;

    /// Appends the resting drops that may be in `area`.
    void copy_resting(const Box& area, std::vector<Drop>& drops) const;

private:
    /// The broad phase rejects most neighbours by these, without loading their bodies.
    struct BoundingCircle {
        float x, y, radius;
    };

    void file(Slot slot, const CellRange& cells);

    std::vector<DropBody> bodies_;
    std::vector<BoundingCircle> circles_;
    std::vector<CellRange> filed_;
    std::vector<Slot> vacant_;
    int id_series_;
    std::vector<bool> id_taken_;
    Grid<std::vector<Slot>> cells_;
};

}  // namespace rainshot
