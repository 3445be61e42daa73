#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/image/frame.h"

namespace rainshot {

/// Hashes of the pixels themselves in each tile and along its borders. Most changes are smaller
/// than the tiles that a tracer reports, and a narrow filter carries few of them into a neighbour.
/// When every tile has changed, the tracer's own hashes stand in.
class TileDigests {
public:
    /// `picture` has its `tile_hashes`, and the filter has this `reach` in pixels.
    void update(const Frame& picture, int reach);
    /// Of all the pixels that the filter reads for one tile.
    uint64_t round(int column, int row) const;

private:
    struct Digest {
        std::optional<uint64_t> source;  ///< The tile's hash in the picture.
        /// By row and column: of the tile's first border, of all of it, and of its last border.
        std::array<std::array<uint64_t, 3>, 3> parts{};
    };

    int columns_ = 0;
    int rows_ = 0;
    int reach_ = 0;
    std::vector<Digest> digests_;
};

}  // namespace rainshot
