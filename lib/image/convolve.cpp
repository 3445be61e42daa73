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

// A row's weighted sum equals the sum of its running totals, weighted by where the kernel's row
// changes. The totals are doubles because they cancel: a lamp is 1e7 times the night beside it.
Plane convolved(const Plane& plane, const Kernel& kernel) {
    if (kernel.reach == 0) return plane;
    constexpr int block = 8 * tile_size;
    const int reach = kernel.reach;
    const int span = block + 2 * reach + 1;

    std::vector<ptrdiff_t> offsets;
    std::vector<double> weights;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach + 1; ++x) {
            const double change = kernel.at(x - 1, y) - kernel.at(x, y);
            if (change == 0) continue;
            offsets.push_back((y + reach) * span + x + reach);
            weights.push_back(change);
        }
    }
    offsets.resize((offsets.size() + 1) / 2 * 2);
    weights.resize(offsets.size());

    Plane result(plane.width(), plane.height());
    const int columns = (plane.width() + block - 1) / block;
    const int rows = (plane.height() + block - 1) / block;
    tbb::parallel_for(0, columns * rows, [&](int index) {
        const int left = index % columns * block;
        const int top = index / columns * block;
        const int width = std::min(block, plane.width() - left);
        const int height = std::min(block, plane.height() - top);
        std::vector<double> sums(static_cast<size_t>(span) * (height + 2 * reach));
        for (int y = 0; y < height + 2 * reach; ++y) {
            const float* row = plane.row(std::clamp(top + y - reach, 0, plane.height() - 1));
            double total = 0;
            for (int x = 0; x < width + 2 * reach; ++x) {
                total += row[std::clamp(left + x - reach, 0, plane.width() - 1)];
                sums[y * span + x + 1] = total;
            }
        }
        for (int y = 0; y < height; ++y) {
            HWY_DYNAMIC_DISPATCH(apply_taps)
            (&sums[y * span], offsets, weights, width, result.row(top + y) + left);
        }
    });
    return result;
}

Image convolved(const Image& image, const Kernel& kernel) {
    Image result;
    for (int c = 0; c < 3; ++c) result[c] = convolved(image[c], kernel);
    return result;
}

}  // namespace rainshot
#endif
