#pragma once

#include <span>

#include "water/simulation/water.h"

namespace rainshot {

/// A drop that another patch's runner sweeps away lands again within this time. So a patch must
/// report its tracks for at least as long.
inline constexpr double longest_sweep = 8;

struct PatchWater {
    Box area;
    Box reach;  ///< Its water is left out beyond this.
    Water water;
};

/// What lies just outside an area can still hide what is in it.
inline Box stitched_from(const Box& area) {
    return area.grown(8.0_mm);
}

/// Joins the water of patches at one time, keeping what is in `area`. A shared runner is taken from
/// the patch that it is in. Where two patches' drops touch, the lesser gives way, and any other
/// runner clears the other patch's drops from its track. Nothing is remembered, so this holds for
/// loops and for frames in any order.
void stitch(std::span<const PatchWater* const> patches, const WaterSetup& whole, const Box& area,
            Water& water);

}  // namespace rainshot
