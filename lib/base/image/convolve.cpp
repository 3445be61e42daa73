// A column's weighted sum equals the sum of its running totals, weighted by the kernel's changes.
// The totals cancel, and a lamp can be 1e7 times the night beside it, so they may need doubles.
#include "base/image/convolve.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <type_traits>
#include <utility>

#include "base/image/taps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/image/convolve.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int cell_size = KernelGrid::cell_size;

/// Convolves one block of one plane, in numbers of type T.
template <class T>
class BlockSums {
public:
    /// Returns the greatest magnitude of a total.
    T total_up(const Plane& plane, const Block& block) {
        block_ = block;
        const int half_width = block.half_width;
        const int width = block.width + 2 * half_width;
        const int rows = block.height + 2 * half_width;
        const ptrdiff_t stride = block.stride();
        totals_.resize(stride * (rows + 1));
        const int left = block.left + block.inset - half_width;
        const int top = block.top + block.inset - half_width;
        const int first = std::max(-left, 0);
        const int end = std::min(plane.width() - left, width);
        if (first == 0 && end == width && top >= 0 && top + rows <= plane.height())
            return total_inside(plane, left, top, width, rows);
        std::fill_n(totals_.begin(), stride, 0);
        for (int y = 0; y < rows; ++y) {
            const float* row = plane.row(std::clamp(top + y, 0, plane.height() - 1));
            const float* inside = row + (left + first);
            const T* above = &totals_[y * stride];
            T* out = &totals_[(y + 1) * stride];
            for (int x = 0; x < first; ++x) out[x] = above[x] + row[0];
            for (int x = first; x < end; ++x) out[x] = above[x] + inside[x - first];
            for (int x = end; x < width; ++x) out[x] = above[x] + row[plane.width() - 1];
        }
        const auto [least, most] =
            std::minmax_element(&totals_[rows * stride], &totals_[rows * stride] + width);
        return std::max(-*least, *most);
    }

    /// Results within `noise` of 0 are rounding errors, and become 0.
    void apply(std::span<const Taps> cells, T noise, Plane& result) {
        const int columns = KernelGrid::cells_over(block_.width);
        for (int i = 0; i < columns * KernelGrid::cells_over(block_.height); ++i) {
            const Taps& taps = cells[cells.size() == 1 ? 0 : i];
            const int left = i % columns * cell_size;
            const int top = i / columns * cell_size;
            for (int y = 0; y < std::min(cell_size, block_.height - top); y += together) {
                const Weights& weights =
                    weights_of(taps, taps.varying ? (block_.top % cell_size + y) / together : 0);
                const int width = std::min(cell_size, block_.width - left);
                for (int x = 0; x < width; x += 2 * lanes) {
                    const bool two = width - x > lanes;
                    const auto varying = two ? &BlockSums::sum<true, 2> : &BlockSums::sum<true, 1>;
                    const auto even = two ? &BlockSums::sum<false, 2> : &BlockSums::sum<false, 1>;
                    (this->*(taps.varying ? varying : even))(weights, left + x, top + y, noise,
                                                             result);
                }
            }
        }
    }

private:
    using D = hn::CappedTag<T, tile_size>;
    using V = hn::Vec<D>;
    static constexpr int lanes = static_cast<int>(hn::MaxLanes(D()));
    /// Rows that share their weights. With two vectors of each, eight sums hide each other's
    /// latency.
    static constexpr int together = 4;

    /// The same where no edge needs continuing. Each total stays in a register down its column.
    T total_inside(const Plane& plane, int left, int top, int width, int rows) {
        const D d;
        const ptrdiff_t stride = block_.stride();
        const float* corner = plane.row(top) + left;
        const ptrdiff_t plane_stride = plane.stride();
        V greatest = hn::Zero(d);
        for (int start = 0; start < width; start += lanes) {
            // The last vector overlaps the one before, so that it reads nothing beyond the block.
            const int x = std::min(start, width - lanes);
            V total = hn::Zero(d);
            T* out = &totals_[x];
            hn::StoreU(total, d, out);
            for (int y = 0; y < rows; ++y) {
                const float* values = corner + y * plane_stride + x;
                if constexpr (std::is_same_v<T, float>) {
                    total = total + hn::LoadU(d, values);
                } else {
                    total = total + hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, D>(), values));
                }
                hn::StoreU(total, d, out + (y + 1) * stride);
            }
            greatest = hn::Max(greatest, hn::Abs(total));
        }
        return hn::GetLane(hn::MaxOfLanes(d, greatest));
    }

    /// Taps, blended for one band of rows of a cell.
    struct Weights {
        const Taps* taps = nullptr;
        std::vector<T> at_left, across;
    };

    /// They are kept, since every plane needs the same.
    const Weights& weights_of(const Taps& taps, int band) {
        Weights& weights = bands_[band];
        if (std::exchange(weights.taps, &taps) == &taps) return weights;
        const double down = (band + 0.5) * together / cell_size;
        const size_t count = 2 * taps.offsets.size();
        weights.at_left.resize(count);
        weights.across.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const auto [left, right] = taps.at_sides(i, down);
            weights.at_left[i] = static_cast<T>(left);
            weights.across[i] = static_cast<T>(right - left);
        }
        return weights;
    }

    template <bool Varying, int Vectors>
    HWY_NOINLINE void sum(const Weights& weights, int x, int y, T noise, Plane& result) const {
        const D d;
        const ptrdiff_t stride = block_.stride();
        const Taps& taps = *weights.taps;
        const T* totals = &totals_[y * stride + x];
        std::array<V, Vectors> t;
        std::array<std::array<V, Vectors>, together> sums;
        for (int half = 0; half < Vectors; ++half) {
            t[half] = (hn::Iota(d, 0) +
                       hn::Set(d, (block_.left + x) % cell_size + half * lanes + T{0.5})) *
                      hn::Set(d, T{1} / cell_size);
            for (auto& row : sums) row[half] = hn::Zero(d);
        }
        for (size_t pair = 0; pair < taps.offsets.size(); ++pair) {
            for (int half = 0; half < Vectors; ++half) {
                const auto weight = [&](size_t i) HWY_ATTR {
                    const V left = hn::Set(d, weights.at_left[i]);
                    return Varying ? hn::MulAdd(t[half], hn::Set(d, weights.across[i]), left)
                                   : left;
                };
                const V upper = weight(2 * pair);
                const V lower = weight(2 * pair + 1);
                const T* values = totals + taps.offsets[pair] + half * lanes;
                V above = hn::LoadU(d, values);
                for (int row = 0; row < together; ++row) {
                    const V below = hn::LoadU(d, values + (row + 1) * stride);
                    sums[row][half] =
                        hn::MulAdd(below, lower, hn::MulAdd(above, upper, sums[row][half]));
                    above = below;
                }
            }
        }
        const hn::Rebind<float, D> floats;
        for (int row = 0; row < together; ++row) {
            for (int half = 0; half < Vectors; ++half) {
                const V value = hn::IfThenElseZero(hn::Abs(sums[row][half]) > hn::Set(d, noise),
                                                   sums[row][half]);
                float* out = result.row(block_.top + y + row) + block_.left + x + half * lanes;
                if constexpr (std::is_same_v<T, float>) {
                    hn::StoreU(value, d, out);
                } else {
                    hn::StoreU(hn::DemoteTo(floats, value), floats, out);
                }
            }
        }
    }

    Block block_;
    std::vector<T> totals_;
    std::array<Weights, cell_size / together> bands_;
};

}  // namespace

/// `cells` are the block's, row by row, or one for all of it.
void convolve_block(std::span<const Plane> planes, const Block& block, std::span<const Taps> cells,
                    double tolerance, std::span<Plane> results) {
    const double error_per_total = std::ranges::max(cells, {}, &Taps::norm).norm * 0x1p-22;
    BlockSums<float> rough;
    BlockSums<double> fine;
    for (size_t i = 0; i < planes.size(); ++i) {
        const double error = tolerance > 0 ? error_per_total * rough.total_up(planes[i], block) : 1;
        if (error < tolerance) {
            rough.apply(cells, static_cast<float>(error), results[i]);
        } else {
            fine.apply(cells, error_per_total * 0x1p-26 * fine.total_up(planes[i], block),
                       results[i]);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(convolve_block);

namespace {

std::vector<Taps> taps_of(const KernelGrid& grid, const Block& block) {
    std::vector<Taps> cells;
    constexpr int size = KernelGrid::cell_size;
    for (int y = block.top; y < block.top + block.height; y += size) {
        for (int x = block.left; x < block.left + block.width; x += size) {
            const Kernel* above = &grid.corners[y / size * grid.columns + x / size];
            const Kernel* below = above + grid.columns;
            cells.emplace_back(std::array{above, above + 1, below, below + 1});
        }
    }
    return cells;
}

}  // namespace

void convolve_tile(std::span<const Plane> planes, const Taps& taps, int left, int top,
                   std::span<Plane> results, int inset) {
    const Block block{.left = left,
                      .top = top,
                      .width = tile_size,
                      .height = tile_size,
                      .inset = inset,
                      .half_width = taps.half_width,
                      .size = KernelGrid::cell_size};
    HWY_DYNAMIC_DISPATCH(convolve_block)(planes, block, {&taps, 1}, unseen_error, results);
}

void convolve(std::span<const Plane> planes, const KernelGrid& kernels, std::span<Plane> results,
              double tolerance, int inset) {
    const Kernel& first = kernels.corners.front();
    const Taps uniform({&first, &first, &first, &first});
    for (Plane& result : results)
        result = Plane::unfilled(planes[0].width() - 2 * inset, planes[0].height() - 2 * inset);

    const int width = tiles_over(results[0].width()) * tile_size;
    const int height = tiles_over(results[0].height()) * tile_size;
    const auto blocks_over = [](int pixels) {
        return (pixels + Block::largest - 1) / Block::largest;
    };
    tbb::parallel_for(0, blocks_over(width) * blocks_over(height), [&](int index) {
        const int left = index % blocks_over(width) * Block::largest;
        const int top = index / blocks_over(width) * Block::largest;
        const Block block{left,
                          top,
                          std::min(Block::largest, width - left),
                          std::min(Block::largest, height - top),
                          inset,
                          first.half_width};
        const auto apply = [&](std::span<const Taps> cells) {
            HWY_DYNAMIC_DISPATCH(convolve_block)(planes, block, cells, tolerance, results);
        };
        kernels.corners.size() == 1 ? apply({&uniform, 1}) : apply(taps_of(kernels, block));
    });
}

}  // namespace rainshot
#endif
