#include "surface/fog.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"
#include "params/schema.h"
#include "surface/surface.h"

namespace rainshot {
namespace {

constexpr double regrow_steps = 48;
constexpr double lane_edge = 0.35_mm;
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
        Lane& lane = lanes_.emplace_back(Lane{{track.from.centre, track.to.centre, radius},
                                              static_cast<float>(1 - smoothstep(0, 1, regrown))});
        lane.start = track.from.centre.cast<float>();
        lane.along = (track.to.centre - track.from.centre).cast<float>();
        lane.per_length = lane.along / std::max(lane.along.squaredNorm(), 1e-14F);
        lane.stamp = hash_of(track.from.centre.x(), track.from.centre.y(), track.to.centre.x(),
                             track.to.centre.y(), radius, lane.clear);
    }
}

uint64_t Fog::hash() const {
    return present() ? hash_of(amount_, halo_, wipe_amount_, key_, wipe_identity_) : 0;
}

float Fog::cover(const Vec2& point, double footprint) const {
    const Vec2 p = 0.8 * point + 0.6 * perpendicular(point);
    const double patches = 0.2 * noise(key_, p.x() / 45.0_mm, p.y() / 45.0_mm) +
                           0.06 * noise(key_ + 1, p.y() / 7.0_mm, p.x() / 7.0_mm);
    const double grain = 1.1 / (1 + square(footprint / grain_size)) *
                         noise(key_ + 2, p.x() / grain_size, p.y() / grain_size);
    const double wiped = wipe_ ? wipe_amount_ * wipe_->interpolated(point) : 0;
    // Thicker and thinner mist, without ever covering more than all of the glass.
    const double cover = amount_ * (1 + (patches + grain) * std::min(1.0, 1.15 - amount_) * 1.6);
    return static_cast<float>(std::clamp(cover, 0.0, 1.0) * (1 - wiped));
}

float Fog::uncleared(const Vec2& point, std::span<const uint32_t> nearby) const {
    const Vec2f at = point.cast<float>();
    float clear = 0;
    float ragged = -1;
    for (const uint32_t index : nearby) {
        const Lane& lane = lanes_[index];
        if (lane.clear <= clear) continue;
        const Vec2f from_start = at - lane.start;
        const float share = std::clamp(from_start.dot(lane.per_length), 0.0F, 1.0F);
        const float distance2 = (from_start - share * lane.along).squaredNorm();
        const auto radius = static_cast<float>(lane.hull.radius);
        if (distance2 >= square(radius)) continue;
        const float inside = radius - std::sqrt(distance2);
        const auto edge = static_cast<float>(lane_edge * (2.5 - 2 * lane.clear));
        // A runner's edge catches on the dirt as it passes, by up to this share of its radius.
        constexpr float roughest = 0.4F;
        if (ragged < 0 && inside < edge + roughest * radius) {
            ragged = static_cast<float>(
                0.5 + 0.32 * noise(key_ + 3, point.x() / 1.7_mm, point.y() / 2.3_mm) +
                0.18 * noise(key_ + 4, point.y() / 0.5_mm, point.x() / 0.4_mm));
        }
        const double cleared = smoothstep(0, edge, inside - roughest * ragged * radius);
        clear = std::max(clear, lane.clear * static_cast<float>(cleared));
    }
    return 1 - clear;
}

}  // namespace rainshot
