#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/image/taps.h"
#include "light/render/fast/defocus.h"

namespace rainshot {

/// Which parts of one level of a Defocus the frame needs, and how each of its cells is blurred.
struct LevelPlan {
    struct Inputs {
        Defocus defocus;
        int level;

        LevelPlan make() const;
        bool operator==(const Inputs&) const = default;
    };

    Raster raster;
    std::vector<bool> tiles;  ///< Those that must be drawn.
    int cell_columns = 0;
    /// For each cell, its index in `taps`, or -1 if it is not needed.
    std::vector<int> cells{};
    std::vector<std::optional<Taps>> taps{};
};

/// Visits the tiles that kernels can read for a square of pixels, with their corners.
template <class Visit>
void each_tile_round(const Raster& raster, int left, int top, int side, Visit visit) {
    const auto first = [](int pixel) { return std::max(pixel / tile_size - 1, 0); };
    const auto end = [&](int pixel, int size) {
        return std::min((pixel + side) / tile_size + 1, tiles_over(size));
    };
    for (int y = first(top); y < end(top, raster.height); ++y) {
        for (int x = first(left); x < end(left, raster.width); ++x)
            visit(y * tiles_over(raster.width) + x, x * tile_size, y * tile_size);
    }
}

}  // namespace rainshot
