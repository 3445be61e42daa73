#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/image/image.h"
#include "base/image/kernel.h"

// Kernels in the form that convolve.cpp and splat.cpp apply.
namespace rainshot {

/// Whole tiles of a plane that share their running totals, which extend `half_width` beyond
/// them.
struct Block {
    static constexpr int largest = 4 * KernelGrid::cell_size;

    int left = 0, top = 0, width = 0, height = 0;  ///< In the result.
    int inset = 0;
    int half_width = 0;
    int size = largest;  ///< The most that its width can be.

    int stride() const { return size + 2 * half_width; }
};

/// Every place where any of the kernels at a cell's corners changes. They come in pairs, one above
/// the other, which read mostly the same totals for a few rows of results.
struct Taps {
    /// Top left, top right, bottom left and bottom right.
    explicit Taps(const std::array<const Kernel*, 4>& kernels, int block_size = Block::largest);

    std::vector<int32_t> offsets;                ///< Of each pair, among a block's totals.
    std::array<std::vector<double>, 4> corners;  ///< Two weights for each pair.
    double norm = 0;  ///< Of the weights; errors in the totals are multiplied by it.
    bool varying;
    int half_width = 0;
    int stride = 0;  ///< Of the rows that `offsets` count in.

    /// One weight at the cell's left and right sides, a fraction of the way `down` them.
    std::array<double, 2> at_sides(size_t i, double down) const {
        const auto side = [&](size_t top) {
            return corners[top][i] + down * (corners[top + 2][i] - corners[top][i]);
        };
        return {side(0), side(1)};
    }
};

}  // namespace rainshot
