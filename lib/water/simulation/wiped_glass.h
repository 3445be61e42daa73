#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "water/simulation/wiper.h"

namespace rainshot {

/// How long ago a blade crossed each angle of its sweep. It is a table, since each takes a search.
class WipeAges {
public:
    /// No age is over `longest`, so the tables of a wiper that rests are equal.
    WipeAges(const Wiper& wiper, double time, double longest);

    /// The angle must be within the sweep.
    float at(double angle) const { return ages_[std::lround(angle * per_angle_)]; }
    float least() const;
    /// The ages at even steps through the sweep, from 0.
    std::span<const float> table() const { return ages_; }
    float per_angle() const { return static_cast<float>(per_angle_); }
    bool operator==(const WipeAges&) const = default;

private:
    std::array<float, 512> ages_{};
    double per_angle_;
};

/// Where blades have taken fog or a film away, at one instant.
class WipedGlass {
public:
    /// The part of a ring that one blade sweeps.
    struct Sector {
        Vec2f pivot;
        Vec2f middle;  ///< The blade's direction halfway through its sweep.
        Vec2f onward;  ///< The way that it moves from there, on its way out.
        float heel, tip, half_sweep;
        WipeAges ages;

        bool operator==(const Sector&) const = default;
    };

    WipedGlass() = default;
    /// What was taken is back after `recovery_time`.
    WipedGlass(std::span<const Wiper> wipers, double time, double recovery_time);

    bool empty() const { return sectors_.empty(); }
    std::span<const Sector> sectors() const { return sectors_; }
    float recovery_time() const { return recovery_time_; }
    bool operator==(const WipedGlass&) const = default;

private:
    std::vector<Sector> sectors_;
    float recovery_time_ = 0;
};

}  // namespace rainshot
