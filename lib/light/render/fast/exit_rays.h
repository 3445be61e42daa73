#pragma once

#include <array>
#include <vector>

#include "light/render/tiles.h"

namespace rainshot {

/// The rays that leave the water of one tile. They do not depend on the environment.
struct ExitRays {
    /// Rays in bundles, each stored as these columns. A ray lies at (x, y) on a
    /// PrefilteredEnvironment's map, and its `blur` is the log2 of its radius there, squared, plus
    /// a dither in 0..1. The lowest bits of that name its pixel.
    struct Rays {
        enum Column : uint8_t { x, y, blur, weight };
        static constexpr size_t column_count = 4;
        static constexpr int largest_bundle = 512;
        /// Columns are padded to whole vectors.
        static int column_length(int count) { return tiles_over(count) * tile_size; }

        std::vector<int> counts;
        std::vector<float> values;
    };

    std::array<float, tile_pixels> coverage;
    std::array<float, tile_pixels> id;
    /// Those of red, green and blue; without dispersion, green's serve for all three.
    std::array<Rays, 3> rays;
    bool dispersed;
};

}  // namespace rainshot
