#include "image/convolve.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/convolve.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// out[x] = the sum over taps of weight * sums[x + offset], for whole tiles.
void apply_taps(const double* sums, std::span<const ptrdiff_t> offsets,
                std::span<const double> weights, int width, float* out) {
    const hn::CappedTag<double, tile_size / 2> d;
    const hn::Rebind<float, decltype(d)> narrow;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    for (int x = 0; x < width; x += 2 * lanes) {
        // Four chains hide the latency of the additions.
        auto left_a = hn::Zero(d);
        auto left_b = left_a;
        auto right_a = left_a;
        auto right_b = left_a;
        for (size_t i = 0; i < offsets.size(); i += 2) {
            const double* a = sums + x + offsets[i];
            const double* b = sums + x + offsets[i + 1];
            left_a = hn::MulAdd(hn::LoadU(d, a), hn::Set(d, weights[i]), left_a);
            right_a = hn::MulAdd(hn::LoadU(d, a + lanes), hn::Set(d, weights[i]), right_a);
            left_b = hn::MulAdd(hn::LoadU(d, b), hn::Set(d, weights[i + 1]), left_b);
            right_b = hn::MulAdd(hn::LoadU(d, b + lanes), hn::Set(d, weights[i + 1]), right_b);
        }
        hn::StoreU(hn::DemoteTo(narrow, hn::Max(left_a + left_b, hn::Zero(d))), narrow, out + x);
        hn::StoreU(hn::DemoteTo(narrow, hn::Max(right_a + right_b, hn::Zero(d))), narrow,
                   out + x + lanes);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(apply_taps);

namespace {

constexpr int block = 8 * tile_size;
/// A kernel that varies is found at the corners of cells this wide, and blended between them.
constexpr int cell = 2 * tile_size;

int blocks_over(int pixels) {
    return (pixels + block - 1) / block;
}

// A row's weighted sum equals the sum of its running totals, weighted by where the kernel's row
// changes. The totals are doubles because they cancel: a lamp is 1e7 times the night beside it.
class Taps {
public:
    Taps() = default;
    explicit Taps(const Kernel& kernel) : reach_(kernel.reach) {
        for (int y = -reach_; y <= reach_; ++y) {
            for (int x = -reach_; x <= reach_ + 1; ++x) {
                const double change = kernel.at(x - 1, y) - kernel.at(x, y);
                if (change == 0) continue;
                offsets_.push_back((y + reach_) * span() + x + reach_);
                weights_.push_back(change);
            }
        }
        offsets_.resize((offsets_.size() + 1) / 2 * 2);
        weights_.resize(offsets_.size());
    }

    /// The running totals for the block whose corner is (left, top).
    std::vector<double> totals(const Plane& plane, int left, int top) const {
        const int width = std::min(block, plane.width() - left) + 2 * reach_;
        const int height = std::min(block, plane.height() - top) + 2 * reach_;
        std::vector<double> sums(static_cast<size_t>(span()) * height);
        for (int y = 0; y < height; ++y) {
            const float* row = plane.row(std::clamp(top + y - reach_, 0, plane.height() - 1));
            double total = 0;
            for (int x = 0; x < width; ++x) {
                total += row[std::clamp(left + x - reach_, 0, plane.width() - 1)];
                sums[y * span() + x + 1] = total;
            }
        }
        return sums;
    }

    /// For `width` pixels from (x, y) within the block.
    void apply(const std::vector<double>& totals, int x, int y, int width, float* out) const {
        HWY_DYNAMIC_DISPATCH(apply_taps)(&totals[y * span() + x], offsets_, weights_, width, out);
    }

private:
    int span() const { return block + 2 * reach_ + 1; }

    int reach_ = 0;
    std::vector<ptrdiff_t> offsets_;
    std::vector<double> weights_;
};

/// Calls `fill(totals, left, top, y, width, out)` for row y of each block.
template <class Fill>
void each_block_row(std::span<Plane> planes, const Taps& any, Fill fill) {
    for (Plane& plane : planes) {
        Plane result = Plane::unfilled(plane.width(), plane.height());
        const int columns = blocks_over(plane.width());
        tbb::parallel_for(0, columns * blocks_over(plane.height()), [&](int index) {
            const int left = index % columns * block;
            const int top = index / columns * block;
            const std::vector<double> totals = any.totals(plane, left, top);
            for (int y = 0; y < std::min(block, plane.height() - top); ++y) {
                fill(totals, left, top, y, std::min(block, plane.width() - left),
                     result.row(top + y) + left);
            }
        });
        plane = std::move(result);
    }
}

}  // namespace

void convolve(std::span<Plane> planes, const Kernel& kernel) {
    if (kernel.reach == 0) return;
    const Taps taps(kernel);
    each_block_row(planes, taps,
                   [&](const auto& totals, int /*left*/, int /*top*/, int y, int width,
                       float* out) { taps.apply(totals, 0, y, width, out); });
}

void convolve(std::span<Plane> planes, const std::function<Kernel(int x, int y)>& kernel_at) {
    const int columns = planes[0].width() / cell + 2;
    std::vector<Taps> corners(static_cast<size_t>(columns) * (planes[0].height() / cell + 2));
    tbb::parallel_for(0, static_cast<int>(corners.size()), [&](int i) {
        const int row = i / columns;
        corners[i] = Taps(kernel_at(i % columns * cell, row * cell));
    });
    each_block_row(
        planes, corners[0],
        [&](const auto& totals, int left, int top, int y, int width, float* out) {
            const float down = (static_cast<float>(y % cell) + 0.5F) / cell;
            for (int x = 0; x < width; x += cell) {
                const int count = std::min(cell, width - x);
                const Taps* above = &corners[(top + y) / cell * columns + (left + x) / cell];
                std::array<std::array<float, cell>, 4> each{};
                for (int i = 0; i < 4; ++i)
                    above[i / 2 * columns + i % 2].apply(totals, x, y, count, each[i].data());
                for (int i = 0; i < count; ++i) {
                    const float across = (static_cast<float>(i) + 0.5F) / cell;
                    out[x + i] = (1 - down) * (each[0][i] + across * (each[1][i] - each[0][i])) +
                                 down * (each[2][i] + across * (each[3][i] - each[2][i]));
                }
            }
        });
}

}  // namespace rainshot
#endif
