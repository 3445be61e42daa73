#if defined(RAINSHOT_SURFACE_FOG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FOG_INL_H
#undef RAINSHOT_SURFACE_FOG_INL_H
#else
#define RAINSHOT_SURFACE_FOG_INL_H
#endif

#include <algorithm>
#include <span>

#include "base/simd/lanes-inl.h"
#include "water/surface/fog.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// The fraction of the light that fog scatters, before any runner clears it.
template <Lanes V>
HWY_INLINE V cover_of(const FogDensity& density, V unevenness, V wiped) {
    const auto amount = static_cast<float>(density.amount);
    // Thick mist varies less, since it can cover no more than all of the glass.
    const V cover = amount * (1 + unevenness * (1.6F * std::min(1.0F, 1.15F - amount)));
    return at_most(at_least(cover, 0), 1) * (1 - wiped * static_cast<float>(density.wipe_amount));
}

/// The fraction of that cover which the `nearby` tracks leave at (x, y).
template <Lanes V>
HWY_INLINE V uncleared(std::span<const ClearedTrack> tracks, V x, V y, V raggedness,
                       std::span<const uint32_t> nearby) {
    // A runner's edge catches on the dirt as it passes, by up to this fraction of its radius.
    constexpr float roughest = 0.4F;
    constexpr auto track_edge = static_cast<float>(0.35_mm);
    const auto within_one = [](V value) HWY_ATTR { return at_most(at_least(value, 0), 1); };
    const V width = 1 - roughest * raggedness;
    V clear = splat<V>(0);
    for (const uint32_t index : nearby) {
        const ClearedTrack& track = tracks[index];
        const V from_x = x - track.start.x();
        const V from_y = y - track.start.y();
        const V along = within_one(from_x * track.per_length.x() + from_y * track.per_length.y());
        const V distance = hn::Sqrt(squared(from_x - along * track.along.x()) +
                                    squared(from_y - along * track.along.y()));
        const V inside = width * static_cast<float>(track.hull.radius) - distance;
        const V t = within_one(inside * (1 / (track_edge * (2.5F - 2 * track.clear))));
        clear = hn::Max(clear, track.clear * squared(t) * (3 - 2 * t));
    }
    return 1 - clear;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
