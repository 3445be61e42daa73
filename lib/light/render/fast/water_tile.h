#pragma once

#include <array>

#include "base/core/cache.h"
#include "light/render/fast/defocus.h"
#include "light/render/fast/exit_rays.h"
#include "light/render/fast/pattern.h"
#include "water/surface/groups.h"

namespace rainshot {

/// For pixels of rising detail, from the middle of a large drop to a rim that reflects: a quarter,
/// half, all and twice the samples asked for.
using SamplePatterns = std::array<SamplePattern, 4>;
SamplePatterns patterns_for(int samples);

/// For tiles whose rays come from all over the lens.
struct LensSampling {
    Camera camera;
    Defocus defocus;
    Shared<SamplePattern> pattern;

    bool operator==(const LensSampling&) const = default;
};

/// All that a tile's exit rays depend on, but for the water in it.
struct ExitRayInputs {
    PaneProjection projection;
    Shared<SamplePatterns> patterns;
    /// `PaneView::cone` over the z of a ray's direction, for a round aperture with the same area.
    float cone;
    float least_blur;  ///< No ray cone has a smaller angular radius.
    double dispersion;
    bool with_ids;
    std::optional<LensSampling> lens;

    bool operator==(const ExitRayInputs&) const = default;
};

/// Replaces `exits` with those of the tile whose corner is at pixel (left, top).
///
/// Each sample's chief ray stands for the rays from the whole lens, unless that is sampled, and
/// carries them as a ray cone. It meets only its own group's water, so a tile depends on nothing
/// outside.
void trace_water_tile(const ExitRayInputs& context, std::span<const Group> groups, int left,
                      int top, ExitRays& exits);

}  // namespace rainshot
