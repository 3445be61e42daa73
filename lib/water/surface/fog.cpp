#include "water/surface/fog.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/params/schema.h"
#include "water/surface/surface.h"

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
                  "How long a runner's lane takes to mist over.");
    schema.path("wipe", fog.wipe, "A picture over the frame whose white parts are wiped clear.");
    schema.number("wipe_amount", fog.wipe_amount, {0, 1},
                  "How clear they are. Key it down to let writing mist over.");
}

Fog::Fog(const FogSettings& settings, double frame, uint64_t seed, const Water& water,
         std::shared_ptr<const Matte> wipe, uint64_t wipe_identity)
    : amount_(settings.amount.at(frame)),
      halo_(settings.halo.at(frame)),
      wipe_amount_(settings.wipe_amount.at(frame)),
      key_(hash_of(seed)),
      wipe_(std::move(wipe)),
      wipe_identity_(wipe_identity) {
    if (!present()) return;
    for (const Track& track : water.tracks) {
        const double age =
            stepped_age(track, track.to, water.time, settings.regrow_time / regrow_steps);
        if (age >= settings.regrow_time) continue;
        const double regrown = age / settings.regrow_time;
        // Mist returns from the sides first, where the glass dried first.
        const double radius = (1 - 0.45 * regrown) * track.to.head_radius;
        ClearedTrack& lane =
            lanes_.emplace_back(ClearedTrack{{track.from.centre, track.to.centre, radius},
                                             static_cast<float>(1 - smoothstep(0, 1, regrown))});
        lane.start = track.from.centre.cast<float>();
        lane.along = (track.to.centre - track.from.centre).cast<float>();
        lane.per_length = lane.along / std::max(lane.along.squaredNorm(), 1e-14F);
        lane.stamp = hash_of(track.from.centre.x(), track.from.centre.y(), track.to.centre.x(),
                             track.to.centre.y(), radius, lane.clear);
    }
}

uint64_t Fog::pattern_hash() const {
    return hash_of(key_, has_wipe(), wipe_identity_);
}

Fog::Texture::Texture(const Fog& fog, double footprint)
    : grain_(1.1 / (1 + square(footprint / grain_size))),
      noises_{Noise(fog.key_), Noise(fog.key_ + 1), Noise(fog.key_ + 2), Noise(fog.key_ + 3),
              Noise(fog.key_ + 4)} {}

float Fog::Texture::unevenness(const Vec2& point) {
    const Vec2 p = 0.8 * point + 0.6 * perpendicular(point);
    return static_cast<float>(0.2 * noises_[0](p.x() * (1 / 45.0_mm), p.y() * (1 / 45.0_mm)) +
                              0.06 * noises_[1](p.y() * (1 / 7.0_mm), p.x() * (1 / 7.0_mm)) +
                              grain_ *
                                  noises_[2](p.x() * (1 / grain_size), p.y() * (1 / grain_size)));
}

float Fog::Texture::raggedness(const Vec2& point) {
    return static_cast<float>(
        0.5 + 0.32 * noises_[3](point.x() * (1 / 1.7_mm), point.y() * (1 / 2.3_mm)) +
        0.18 * noises_[4](point.y() * (1 / 0.5_mm), point.x() * (1 / 0.4_mm)));
}

}  // namespace rainshot
