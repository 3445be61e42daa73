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
void apply_taps(const float* sums, std::span<const int32_t> offsets, std::span<const float> weights,
                int width, float* out) {
    const hn::CappedTag<float, tile_size> d;
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(d))) {
        // Four chains hide the latency of the additions.
        auto a = hn::Zero(d);
        auto b = a;
        auto c = a;
        auto e = a;
        for (size_t i = 0; i < offsets.size(); i += 4) {
            a = hn::MulAdd(hn::LoadU(d, sums + x + offsets[i]), hn::Set(d, weights[i]), a);
            b = hn::MulAdd(hn::LoadU(d, sums + x + offsets[i + 1]), hn::Set(d, weights[i + 1]), b);
            c = hn::MulAdd(hn::LoadU(d, sums + x + offsets[i + 2]), hn::Set(d, weights[i + 2]), c);
            e = hn::MulAdd(hn::LoadU(d, sums + x + offsets[i + 3]), hn::Set(d, weights[i + 3]), e);
        }
        hn::StoreU(hn::Max((a + b) + (c + e), hn::Zero(d)), d, out + x);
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
// changes. The totals cancel, and a lamp is 1e7 times the night beside it: so they restart in each
// block, and a small kernel, whose large weights would show the rounding, takes the pixels as they
// are.
class Taps {
public:
    Taps() = default;
    Taps(const Kernel& kernel, bool running) : reach_(kernel.reach), running_(running) {
        for (int y = -reach_; y <= reach_; ++y) {
            for (int x = -reach_; x <= reach_ + 1; ++x) {
                const double weight = kernel.at(x - 1, y) - (running_ ? kernel.at(x, y) : 0);
                if (weight == 0) continue;
                offsets_.push_back((y + reach_) * span() + x + reach_);
                weights_.push_back(static_cast<float>(weight));
            }
        }
        offsets_.resize((offsets_.size() + 3) / 4 * 4);
        weights_.resize(offsets_.size());
    }

    /// The totals, or pixels, for the block whose corner is (left, top).
    std::vector<float> totals(const Plane& plane, int left, int top) const {
        const int width = std::min(block, plane.width() - left) + 2 * reach_;
        const int height = std::min(block, plane.height() - top) + 2 * reach_;
        const int first = std::max(reach_ - left, 0);
        const int end = std::min(plane.width() - left + reach_, width);
        std::vector<float> sums(static_cast<size_t>(span()) * height);
        for (int y = 0; y < height; ++y) {
            const float* row = plane.row(std::clamp(top + y - reach_, 0, plane.height() - 1));
            float* out = &sums[y * span() + 1];
            std::fill(out, out + first, row[0]);
            std::copy_n(row + left - reach_ + first, end - first, out + first);
            std::fill(out + end, out + width, row[plane.width() - 1]);
            if (!running_) continue;
            double total = 0;
            for (int x = 0; x < width; ++x) out[x] = static_cast<float>(total += out[x]);
        }
        return sums;
    }

    /// For `width` pixels from (x, y) within the block.
    void apply(const std::vector<float>& totals, int x, int y, int width, float* out) const {
        HWY_DYNAMIC_DISPATCH(apply_taps)(&totals[y * span() + x], offsets_, weights_, width, out);
    }

private:
    int span() const { return block + 2 * reach_ + 1; }

    int reach_ = 0;
    bool running_ = false;
    std::vector<int32_t> offsets_;
    std::vector<float> weights_;
};

/// Whether running totals pay: the kernel is large, and flat in the middle.
bool suits_totals(const Kernel& kernel) {
    return kernel.reach > 5 && kernel.at(0, 0) == kernel.at(1, 0);
}

/// Calls `fill(totals, left, top, y, width, out)` for row y of each block.
template <class Fill>
void each_block_row(std::span<Plane> planes, const Taps& any, Fill fill) {
    for (Plane& plane : planes) {
        Plane result = Plane::unfilled(plane.width(), plane.height());
        const int columns = blocks_over(plane.width());
        tbb::parallel_for(0, columns * blocks_over(plane.height()), [&](int index) {
            const int left = index % columns * block;
            const int top = index / columns * block;
            const std::vector<float> totals = any.totals(plane, left, top);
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
    const Taps taps(kernel, suits_totals(kernel));
    each_block_row(planes, taps,
                   [&](const auto& totals, int /*left*/, int /*top*/, int y, int width,
                       float* out) { taps.apply(totals, 0, y, width, out); });
}

void convolve(std::span<Plane> planes, const std::function<Kernel(int x, int y)>& kernel_at) {
    const int columns = planes[0].width() / cell + 2;
    std::vector<Taps> corners(static_cast<size_t>(columns) * (planes[0].height() / cell + 2));
    const bool running = suits_totals(kernel_at(planes[0].width() / 2, planes[0].height() / 2));
    tbb::parallel_for(0, static_cast<int>(corners.size()), [&](int i) {
        const int row = i / columns;
        corners[i] = Taps(kernel_at(i % columns * cell, row * cell), running);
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
