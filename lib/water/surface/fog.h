#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "base/core/cache.h"
#include "base/core/curve.h"
#include "base/core/noise.h"
#include "water/simulation/water.h"
#include "water/simulation/wiped_glass.h"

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
struct ClearedTrack {
    Capsule hull;
    float clear = 0;  ///< The fraction of the fog that is still missing.
    uint64_t hash = 0;
    /// The axis again, in the form that every pixel needs.
    Vec2f start = Vec2f::Zero(), along = start, per_length = start;
};

/// What does not change with time in a fog.
struct FogPattern {
    uint64_t key = 0;
    Shared<Matte> wipe;  ///< It may be null.

    /// In 0..1, before the fog's `wipe_amount`.
    float wiped(const Vec2& point) const { return wipe ? wipe->interpolated(point) : 0; }
    bool operator==(const FogPattern&) const = default;
};

/// A pattern's noises. They are quickest for points that lie close to the last.
class FogNoise {
public:
    /// Grain finer than `footprint` is averaged.
    FogNoise(const FogPattern& pattern, double footprint);

    /// Thicker and thinner mist, about 0.
    float unevenness(const Vec2& point);
    /// How much a runner's edge would catch on the dirt here, in 0..1.
    float raggedness(const Vec2& point);

private:
    double grain_;
    std::array<Noise, 5> noises_;
};

/// How much of its pattern a fog shows at one instant.
struct FogDensity {
    double amount = 0;
    double wipe_amount = 0;

    bool operator==(const FogDensity&) const = default;
};

/// Condensation: droplets too small to trace, which scatter a fraction of the light. fog-inl.h
/// finds that fraction.
class Fog {
public:
    /// A Gaussian spread in a ray's slope.
    struct Scattering {
        double sigma;
        float weight;

        bool operator==(const Scattering&) const = default;
    };

    Fog() = default;

    Fog(const FogSettings& settings, double frame, uint64_t seed, const Water& water,
        Shared<Matte> wipe, std::span<const Wiper> wipers = {});

    bool present() const { return density_.amount > 0; }
    const FogDensity& density() const { return density_; }
    const FogPattern& pattern() const { return pattern_; }
    const std::vector<ClearedTrack>& tracks() const { return tracks_; }
    const WipedGlass& swept() const { return swept_; }

    /// A halo round lights, a glow and a milky veil. The light that they lack goes back indoors.
    std::array<Scattering, 3> scattering() const {
        return {{{halo_, 0.45F}, {3.5 * halo_, 0.25F}, {0.42, 0.28F}}};
    }

private:
    FogDensity density_;
    FogPattern pattern_;
    double halo_ = 0;
    std::vector<ClearedTrack> tracks_;
    WipedGlass swept_;
};

}  // namespace rainshot
