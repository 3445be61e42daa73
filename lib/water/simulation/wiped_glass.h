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
    bool operator==(const WipeAges&) const = default;

private:
    std::array<float, 512> ages_{};
    double per_angle_;
};

/// Where blades have taken fog or a film away, at one instant.
class WipedGlass {
public:
    WipedGlass() = default;
    /// What was taken is back after `recovery_time`.
    WipedGlass(std::span<const Wiper> wipers, double time, double recovery_time);

    bool empty() const { return sectors_.empty(); }
    /// It is 1 just behind a blade, and falls smoothly to 0 as the glass recovers.
    float clear_at(const Vec2& point) const;
    bool operator==(const WipedGlass&) const = default;

private:
    struct Sector {
        Wiper wiper;
        WipeAges ages;

        bool operator==(const Sector&) const = default;
    };

    std::vector<Sector> sectors_;
    double recovery_time_ = 0;
};

}  // namespace rainshot
