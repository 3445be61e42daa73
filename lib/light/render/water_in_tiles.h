#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "light/render/fast/seen_water.h"
#include "light/render/tiles.h"
#include "water/surface/groups.h"

namespace rainshot {

/// Calls `visit(groups, left, top)`, on all threads, for each tile of the frame that is
/// `wanted(tile)`. The groups are those that its chief rays can meet.
template <class Wanted, class Visit>
void visit_water_in_tiles(const FrameInputs& inputs, Wanted wanted, Visit visit) {
    SeenWater water;
    water.update(inputs);
    const Tiles tiles(inputs.view.camera.raster, water.primitives(),
                      [&](size_t i) { return water.slopes(i); });
    tbb::parallel_for(tbb::blocked_range<int>(0, tiles.count(), 16), [&](const auto& range) {
        Groups groups;
        for (int tile = range.begin(); tile < range.end(); ++tile) {
            if (!wanted(tile)) continue;
            groups.assign(water.primitives(), tiles.bins[tile]);
            visit(groups, tiles.left_of(tile), tiles.top_of(tile));
        }
    });
}

}  // namespace rainshot
