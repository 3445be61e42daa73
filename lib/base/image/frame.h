#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/core/drop_record.h"
#include "base/image/image.h"
#include "base/image/passes.h"

namespace rainshot {

struct PassImage {
    Pass pass;
    std::vector<Plane> planes;  ///< One for each of its channels.
};

/// Everything that a sink may write for one frame.
struct Frame {
    int number = 1;
    Image colour;
    Plane alpha;            ///< Empty if opaque. `colour` is premultiplied by it.
    bool roll_off = false;  ///< Display formats compress highlights instead of clipping them.
    bool dither = true;     ///< 8-bit formats hide their steps.
    std::vector<PassImage> passes;
    std::vector<DropRecord> drops;
    Metadata metadata{};  ///< The plate's.

    /// A hash of the inputs of each tile, row by row: where two frames have the same hash they
    /// have the same pixels. Empty when nothing is known.
    std::vector<uint64_t> tile_hashes;

    /// None for a pass that it lacks.
    std::span<const Plane> planes_of(Pass pass) const {
        for (const PassImage& image : passes) {
            if (image.pass == pass) return image.planes;
        }
        return {};
    }
    /// Gives `colour` this size. Returns whether it had another, and so is now unfilled.
    bool fit(int width, int height) {
        if (colour.width() == width && colour.height() == height) return false;
        colour = Image::unfilled(width, height);
        tile_hashes.clear();
        return true;
    }
};

}  // namespace rainshot
