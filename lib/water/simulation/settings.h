#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "base/core/curve.h"
#include "base/core/units.h"

namespace rainshot {

class Schema;

struct RainSettings {
    Curve rate = 5 * unit::mm_per_hour;
    Curve catch_ratio = 0.45;
    Curve splash = 1.0;
    Curve spray = 1.0;
    Curve runners = 1.0;
    Curve humidity = 0.95;
    double pre_roll = 60;
    std::optional<int> start_frame;
    std::filesystem::path matte;

    bool operator==(const RainSettings&) const = default;
};

struct WindSettings {
    Curve toward = 4.0;
    Curve across = 1.8;
    Curve gusts = 0.3;

    bool operator==(const WindSettings&) const = default;
};

/// What carries the pane, which faces forwards.
struct VehicleSettings {
    Curve speed = 0.0;
    Curve cornering = 0.0;
    Curve wiper_rate = 45.0 / 60;
    Curve wiper_interval = 0.0;

    bool moves() const { return speed.highest() > 0 || !cornering.always_zero(); }
    bool operator==(const VehicleSettings&) const = default;
};

struct WiperSettings {
    std::array<double, 2> pivot = {-200.0_mm, -300.0_mm};
    double length = 550.0_mm;
    double blade = 450.0_mm;
    double park = 5.0_deg;
    double sweep = 95.0_deg;
    std::optional<Curve> rate;
    std::optional<Curve> interval;

    bool operator==(const WiperSettings&) const = default;
};

/// The glass as the water feels it.
struct PaneSettings {
    std::optional<std::array<double, 2>> size;
    Curve tilt = 90.0_deg;
    double glass_above = 330.0_mm;
    double advancing_angle = 60.0_deg;
    double receding_angle = 38.0_deg;
    double dirt = 0.5;
    double friction = 170;

    double mean_angle() const { return (advancing_angle + receding_angle) / 2; }
    /// It is 0 on glass where water beads, and rises to 1 where it clings and smears.
    double wetting() const;
    /// It rises to 1 on waxed glass, from which water lets go cleanly.
    double beading() const;

    bool operator==(const PaneSettings&) const = default;
};

struct DropSettings {
    std::filesystem::path file;
    bool frozen = false;
    double large_per_area = 2.0e4;
    double large_radius = 0.8_mm;
    double micro_per_area = 10.0e4;
    double micro_radius = 0.15_mm;
    std::array<double, 3> variation = {0.04, 0.04, 0.15};
    double irregularity = 1;
    double sag = 1.6;
    Curve stream_width = 0.24;
    Curve stream_life = 2.5;

    bool operator==(const DropSettings&) const = default;
};

/// A drop under the user's direction.
struct HeroSettings {
    std::array<double, 2> position = {0, 0};
    double radius = 2.5_mm;
    double land_frame = 1;
    std::optional<double> release_frame;
    std::vector<std::array<double, 2>> path;
    Curve speed = 40.0_mm;

    bool operator==(const HeroSettings&) const = default;
};

struct WaterSettings {
    RainSettings rain;
    WindSettings wind;
    PaneSettings pane;
    DropSettings drops;
    std::vector<HeroSettings> heroes;
    VehicleSettings vehicle;
    std::vector<WiperSettings> wipers;

    /// How far the dirt moves the water's edges; 1 is usual.
    double roughness() const;

    bool operator==(const WaterSettings&) const = default;
};

void describe(Schema& schema, RainSettings& rain);
void describe(Schema& schema, WindSettings& wind);
void describe(Schema& schema, VehicleSettings& vehicle);
void describe(Schema& schema, WiperSettings& wiper);
void describe(Schema& schema, PaneSettings& pane);
void describe(Schema& schema, DropSettings& drops);
void describe(Schema& schema, HeroSettings& hero);

}  // namespace rainshot
