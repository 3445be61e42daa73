#pragma once

#include "base/core/vector.h"
#include "water/surface/field-inl.h"
#include "water/surface/fog-inl.h"
#include "water/surface/wiped_glass-inl.h"

// The water's field and the fog on a single lane, for code that follows one ray at a time.
namespace rainshot {

using namespace HWY_NAMESPACE;
using One = hn::Vec<Single>;

inline Vec3<One> as_lanes(const Vec3f& v) {
    return {splat<One>(v.x()), splat<One>(v.y()), splat<One>(v.z())};
}

inline Vec3f as_vector(const Vec3<One>& v) {
    return {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)};
}

/// The fraction of the light that fog scatters at a point, where these cleared tracks are near.
inline float scattered_at(const Fog& fog, const Vec2& point, std::span<const uint32_t> nearby) {
    FogNoise noise(fog.pattern(), 0);
    const auto x = splat<One>(point.x());
    const auto y = splat<One>(point.y());
    const One cover = cover_of(fog.density(), splat<One>(noise.unevenness(point)),
                               splat<One>(fog.pattern().wiped(point))) *
                      (1 - wiped_at(fog.swept(), x, y));
    if (nearby.empty()) return hn::GetLane(cover);
    return hn::GetLane(cover *
                       uncleared(fog.tracks(), x, y, splat<One>(noise.raggedness(point)), nearby));
}

}  // namespace rainshot
