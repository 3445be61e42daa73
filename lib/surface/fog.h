#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/curve.h"
#include "rain/water.h"

namespace rainshot {

struct FogSettings {
    Curve amount = 0.0;
    Curve halo = 1.4_deg;
    double regrow_time = 14;
    std::filesystem::path wipe;
    Curve wipe_amount = 1.0;
};

void describe(Schema& schema, FogSettings& fog);

/// A stretch of glass that a runner has cleared.
struct Lane {
    Capsule hull;
    float clear = 0;  ///< The share of the fog that is still missing.
    uint64_t stamp = 0;
    /// The axis again, in the form that every pixel needs.
    Vec2f start = Vec2f::Zero(), along = start, per_length = start;
};

/// Condensation: droplets too small to trace, which scatter a share of the light.
class Fog {
public:
    /// A Gaussian spread in a ray's slope.
    struct Lobe {
        double sigma;
        float share;
    };

    Fog() = default;
    /// `wipe_identity` differs between different wipes.
    Fog(const FogSettings& settings, double frame, uint64_t seed, const Water& water,
        std::shared_ptr<const Matte> wipe, uint64_t wipe_identity = 0);

    double amount() const { return amount_; }
    bool present() const { return amount_ > 0; }
    const std::vector<Lane>& lanes() const { return lanes_; }
    /// Of all but the lanes.
    uint64_t hash() const;

    /// The share of the light that is scattered at a point, before any lane clears it. Grain
    /// finer than `footprint` is averaged.
    float cover(const Vec2& point, double footprint) const;
    /// The share of that cover which is left by the `nearby` lanes.
    float uncleared(const Vec2& point, std::span<const uint32_t> nearby) const;

    /// A halo round lights, a glow and a milky veil. The light that they lack goes back indoors.
    std::array<Lobe, 3> lobes() const {
        return {{{halo_, 0.45F}, {3.5 * halo_, 0.25F}, {0.42, 0.28F}}};
    }

private:
    double amount_ = 0;
    double halo_ = 0;
    double wipe_amount_ = 0;
    uint64_t key_ = 0;
    std::shared_ptr<const Matte> wipe_;
    uint64_t wipe_identity_ = 0;
    std::vector<Lane> lanes_;
};

}  // namespace rainshot
