#pragma once

#include <deque>
#include <map>
#include <queue>
#include <tuple>

#include "water/simulation/drop_field.h"
#include "water/simulation/exclusion.h"
#include "water/simulation/glass.h"
#include "water/simulation/hero.h"
#include "water/simulation/settling.h"
#include "water/simulation/streams.h"
#include "water/simulation/trail.h"

namespace rainshot {

/// The mass balance, in volumes since the pre-roll began:
/// landed + from_upstream + from_wipers = present + run_off + evaporated + wiped.
struct WaterBudget {
    double landed = 0;
    double from_upstream = 0;  ///< Runners on routes bring it, or draw it from their streams.
    double from_wipers = 0;
    double present = 0;
    double run_off = 0;  ///< It left the patch, or drained into a stream.
    double evaporated = 0;
    double wiped = 0;
};

/// It is told of each change to the water as it happens.
class SimulationObserver {
public:
    virtual ~SimulationObserver() = default;
    /// Water came to rest in a new shape. A bead that touches nothing is reported by `laid` alone.
    virtual void rested(const Drop& drop, double time) = 0;
    /// A resting drop shrank, to nothing if its volume is 0.
    virtual void dried(const Drop& drop, double time) = 0;
    /// This is called every tick for each runner and hero.
    virtual void ran(const DropBody& body, double time) = 0;
    virtual void laid(const Trail& trail, uint64_t runner) = 0;
};

/// Rain on one patch, advanced in fixed ticks. Resting drops cost nothing between their changes.
class Simulation final : public WaterSource {
public:
    /// With a `cycle`, its long runs repeat.
    explicit Simulation(WaterSetup setup, std::optional<TickCycle> cycle = {});

    void water_at(double time, Water& water) override;
    /// The same, but it may leave out the water that is not in `area`.
    void water_in(const Box& area, double time, Water& water);
    void advance_to(double time);
    void set_observer(SimulationObserver* observer) { observer_ = observer; }
    WaterBudget budget() const;

private:
    static constexpr double smallest_radius = 0.03_mm;

    using Slot = DropField::Slot;
    /// A scheduled visit is (tick, key, slot). Keys order what happens within a tick, so that slots
    /// never matter.
    using Visit = std::tuple<int64_t, uint64_t, Slot>;

    struct Bead {
        Drop drop;
        Vec2 along;
        double laid;  ///< When its stream was.
    };

    void tick();
    void land();
    void wipe();
    void break_streams();
    void move_runners();
    void move(Slot slot);
    bool follow(DropBody& body);
    bool slide(DropBody& body);
    void drain(Drop& drop, double volume_kept);
    void shed(DropBody& body);
    void visit_resting();

    void arrive(DropBody body);
    void gather_specks(DropBody& body, double spread);
    void deposit(DropBody body, bool announce);
    DropBody joined(const DropBody& a, const DropBody& b);
    void fit_beside_matte(DropBody& body);
    void rest(Slot slot);
    void let_go(DropBody& body) const;
    bool lets_go(const Drop& drop) const;

    WaterSetup setup_;
    Weather weather_;
    Exclusion exclusion_;
    Glass glass_;
    Traffic traffic_;
    LiveStreams streams_;
    Settling settling_;
    DropField field_;
    std::vector<Hero> heroes_;
    double strongest_wind_force_;
    double heaviest_weight_;

    std::map<uint64_t, Slot> runners_;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> visits_;
    std::deque<Track> tracks_;
    std::map<std::pair<int64_t, uint64_t>, Bead> beads_;
    WaterBudget budget_;
    SimulationObserver* observer_ = nullptr;
};

}  // namespace rainshot
