#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/core/vector.h"
#include "water/simulation/clock.h"
#include "water/simulation/cyclic_time.h"
#include "water/simulation/settings.h"

namespace rainshot {

/// Where a wiper is at any time. That does not depend on the water, so every patch agrees on it.
/// Its angles count from the park, and are positive towards the sweep.
class Wiper {
public:
    /// Of the rubber's edge, and of the water that clings to it.
    static constexpr double half_width = 1.5_mm;

    /// There and back.
    struct Cycle {
        double start = 0;
        double duration = 0;

        double turn() const { return start + duration / 2; }
        double end() const { return start + duration; }
        bool operator==(const Cycle&) const = default;
    };
    struct Polar {
        double radius;
        double angle;
    };
    struct Arc {
        double low, high;
    };

    /// Its cycles are stretched a little, so that a whole number of them fit any `loop`.
    Wiper(const WiperSettings& settings, const VehicleSettings& vehicle, const RainClock& clock,
          std::optional<CyclicInterval> loop);

    double heel() const { return heel_; }
    double tip() const { return tip_; }
    double sweep() const { return sweep_; }
    Polar polar_of(const Vec2& point) const;
    Vec2 point_at(double radius, double angle) const;

    /// The latest that has begun.
    std::optional<Cycle> cycle_at(double time) const;
    std::optional<Cycle> cycle_before(const Cycle& cycle) const;
    double angle_at(double time) const;
    /// All the angles that it takes between two times.
    Arc arc_between(double from, double to) const;
    /// Whether the blade touches a disc as it covers an arc.
    bool touches(const Polar& centre, double radius, const Arc& arc) const;
    /// Whether it also takes it away. What lies beyond its sweep it only nudges.
    bool takes(const Polar& centre, double radius, const Arc& arc) const {
        return touches(centre, centre.angle < 0 || centre.angle > sweep_ ? 0 : radius, arc);
    }
    /// When the blade last crossed an angle. It is minus infinity if it never has.
    double last_crossing(double angle, double time) const;

    bool operator==(const Wiper&) const = default;

private:
    /// Equal cycles, one after another. With no period there are none.
    struct Rhythm {
        double duration = 0;
        double period = 0;

        bool operator==(const Rhythm&) const = default;
    };

    Vec2 pivot_;
    double heel_, tip_;
    double park_, sweep_, way_;
    // Cycles are listed from `begin_` to `end_`. Beyond those they loop, or else keep a rhythm.
    std::vector<Cycle> cycles_;
    double begin_, end_;
    bool loops_;
    Rhythm before_, after_;
};

/// Whether any blade takes a disc between two times.
bool wiped(std::span<const Wiper> wipers, const Vec2& centre, double radius, double from,
           double to);

/// When one first does. None if that is not between those times.
std::optional<double> time_wiped(std::span<const Wiper> wipers, const Vec2& centre, double radius,
                                 double from, double to);

}  // namespace rainshot
