#include "water/surface/fog.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/params/schema.h"
#include "water/surface/streams.h"

namespace rainshot {
namespace {

constexpr double regrow_steps = 48;
constexpr double grain_size = 0.16_mm;

}  // namespace

void describe(Schema& schema, FogSettings& fog) {
    schema.number("amount", fog.amount, {0, 1},
                  "The share of the light that condensation scatters.");
    schema.number("halo_deg", fog.halo, {0.2, 8, unit::deg}, "The size of the halos round lights.");
    schema.number("regrow_s", fog.regrow_time, {0.1, 300},
                  "How long a runner's track takes to mist over.");
    schema.path("wipe", fog.wipe, "A matte over the frame whose white parts are wiped clear.");
    schema.number("wipe_amount", fog.wipe_amount, {0, 1},
                  "How clear they are. Key it down to let writing mist over.");
}

Fog::Fog(const FogSettings& settings, double frame, uint64_t seed, const Water& water,
         Shared<Matte> wipe, std::span<const Wiper> wipers)
    : density_{settings.amount.at(frame), settings.wipe_amount.at(frame)},
      pattern_{hash_of(seed), std::move(wipe)},
      halo_(settings.halo.at(frame)) {
    if (!present()) return;
    swept_ = WipedGlass(wipers, water.time, settings.regrow_time);
    for (const Track& track : water.tracks) {
        const double age =
            stepped_age(track, track.to, water.time, settings.regrow_time / regrow_steps);
        if (age >= settings.regrow_time) continue;
        const double regrown = age / settings.regrow_time;
        // Mist returns from the sides first, where the glass dried first.
        const double radius = (1 - 0.45 * regrown) * track.to.head_radius;
        ClearedTrack& cleared =
            tracks_.emplace_back(ClearedTrack{{track.from.centre, track.to.centre, radius},
                                              static_cast<float>(1 - smoothstep(0, 1, regrown))});
        cleared.start = track.from.centre.cast<float>();
        cleared.along = (track.to.centre - track.from.centre).cast<float>();
        cleared.per_length = cleared.along / std::max(cleared.along.squaredNorm(), 1e-14F);
        cleared.hash = hash_of(track.from.centre.x(), track.from.centre.y(), track.to.centre.x(),
                               track.to.centre.y(), radius, cleared.clear);
    }
}

FogNoise::FogNoise(const FogPattern& pattern, double footprint)
    : grain_(1.1 / (1 + square(footprint / grain_size))),
      noises_{Noise(pattern.key), Noise(pattern.key + 1), Noise(pattern.key + 2),
              Noise(pattern.key + 3), Noise(pattern.key + 4)} {}

float FogNoise::unevenness(const Vec2& point) {
    const Vec2 p = 0.8 * point + 0.6 * perpendicular(point);
    return static_cast<float>(0.2 * noises_[0](p.x() * (1 / 45.0_mm), p.y() * (1 / 45.0_mm)) +
                              0.06 * noises_[1](p.y() * (1 / 7.0_mm), p.x() * (1 / 7.0_mm)) +
                              grain_ *
                                  noises_[2](p.x() * (1 / grain_size), p.y() * (1 / grain_size)));
}

float FogNoise::raggedness(const Vec2& point) {
    return static_cast<float>(
        0.5 + 0.32 * noises_[3](point.x() * (1 / 1.7_mm), point.y() * (1 / 2.3_mm)) +
        0.18 * noises_[4](point.y() * (1 / 0.5_mm), point.x() * (1 / 0.4_mm)));
}

}  // namespace rainshot
