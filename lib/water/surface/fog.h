#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "base/core/curve.h"
#include "base/core/noise.h"
#include "water/simulation/water.h"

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
    float clear = 0;  ///< The share of the fog that is still missing.
    uint64_t stamp = 0;
    /// The axis again, in the form that every pixel needs.
    Vec2f start = Vec2f::Zero(), along = start, per_length = start;
};

/// Condensation: droplets too small to trace, which scatter a share of the light. fog-inl.h finds
/// that share.
class Fog {
public:
    /// A Gaussian spread in a ray's slope.
    struct Lobe {
        double sigma;
        float share;
    };

    /// The fog's noises. They are quickest for points that lie close to the last.
    class Texture {
    public:
        /// Grain finer than `footprint` is averaged.
        Texture(const Fog& fog, double footprint);

        /// Thicker and thinner mist, about 0.
        float unevenness(const Vec2& point);
        /// How much a runner's edge would catch on the dirt here, in 0..1.
        float raggedness(const Vec2& point);

    private:
        double grain_;
        std::array<Noise, 5> noises_;
    };

    Fog() = default;
    /// `wipe_identity` differs between different wipes.
    Fog(const FogSettings& settings, double frame, uint64_t seed, const Water& water,
        std::shared_ptr<const Matte> wipe, uint64_t wipe_identity = 0);

    double amount() const { return amount_; }
    bool present() const { return amount_ > 0; }
    const std::vector<ClearedTrack>& lanes() const { return lanes_; }
    double wipe_amount() const { return wipe_amount_; }
    bool has_wipe() const { return wipe_ != nullptr; }
    /// Of what Texture and `wiped` give.
    uint64_t pattern_hash() const;
    /// In 0..1, before `wipe_amount`.
    float wiped(const Vec2& point) const { return wipe_ ? wipe_->interpolated(point) : 0; }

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
    std::vector<ClearedTrack> lanes_;
};

}  // namespace rainshot
