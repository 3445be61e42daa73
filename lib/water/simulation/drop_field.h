#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/core/grid.h"
#include "water/simulation/water.h"

namespace rainshot {

/// What a drop needs to remember while it slides.
struct RunState {
    double speed = 0;
    double recent_speed = 0;
    double bearing = 0;  ///< The heading is this far anticlockwise from the driving force.
    double travelled = 0;
    int points_laid = 0;
    double began = 0;
    float first_radius = 0;
    TrackPoint point_before;
    TrackPoint last_point;

    // The rest is the Relay's.
    double growth = 0;  ///< The radius gained per distance run, while it swells or drains.
    double full_radius = 0;
    std::optional<Vec2> origin;
    double longest = 0;
    double room_kept = 0;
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
    std::optional<Slot> first_touching(const Drop& drop) const;

    template <class Visit>
    void each(Visit visit) const {
        for (Slot slot = 0; slot < bodies_.size(); ++slot) {
            if (bodies_[slot].drop.id != 0) visit(slot, bodies_[slot]);
        }
    }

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
