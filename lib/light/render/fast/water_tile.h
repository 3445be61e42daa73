#pragma once

#include <array>

#include "base/core/cache.h"
#include "light/render/fast/exit_rays.h"
#include "light/render/fast/pattern.h"
#include "water/surface/groups.h"

namespace rainshot {

/// For pixels of rising detail, from the middle of a large drop to a rim that reflects: a quarter,
/// half, all and twice the samples asked for.
using SamplePatterns = std::array<SamplePattern, 4>;
SamplePatterns patterns_for(int samples);

/// All that a tile's exit rays depend on, but for the water in it.
struct ExitRayInputs {
    PaneProjection projection;
    Shared<SamplePatterns> patterns;
    float cone;  ///< Of a round aperture with the same area.
    double dispersion;
    bool with_ids;

    bool operator==(const ExitRayInputs&) const = default;
};

/// Replaces `exits` with those of the tile whose corner is at pixel (left, top).
///
/// Each sample's chief ray stands for the rays from the whole lens, and carries them as a ray
/// cone. It meets only its own group's water, so a tile depends on nothing outside.
void trace_water_tile(const ExitRayInputs& context, std::span<const Group> groups, int left,
                      int top, ExitRays& exits);

}  // namespace rainshot
