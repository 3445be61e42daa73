#include "light/environment/photograph.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "base/core/noise.h"
#include "base/core/vector.h"

namespace rainshot {
namespace {

constexpr int block_size = 12;
using PixelBlock = Eigen::Array<float, block_size, block_size, Eigen::RowMajor>;

/// Visits the green channel in a few thousand blocks that lie wholly in the interior.
template <class Visit>
void each_block(const Image& picture, const Plane& interior, Visit visit) {
    const int step = std::max(block_size, std::max(picture.width(), picture.height()) / 64);
    const auto block_of = [](const Plane& plane, int x, int y) -> PixelBlock {
        return Eigen::Map<const PixelBlock, 0, Eigen::OuterStride<>>(
            plane.row(y) + x, Eigen::OuterStride<>(plane.stride()));
    };
    for (int y = 0; y + block_size <= picture.height(); y += step) {
        for (int x = 0; x + block_size <= picture.width(); x += step) {
            if (block_of(interior, x, y).minCoeff() > 0) visit(block_of(picture[1], x, y));
        }
    }
}

float quantile(std::vector<float> values, double share) {
    const auto place = values.begin() + static_cast<ptrdiff_t>(share * (std::ssize(values) - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

}  // namespace

double softness_of(const Image& picture, const Plane& interior) {
    constexpr size_t fewest_edges = 20;
    constexpr double usual = 0.55;
    // Of the rise across six pixels of an edge, the share that is in the middle two.
    std::vector<float> shares;
    each_block(picture, interior, [&](const PixelBlock& block) {
        float largest = 0.3F * block.mean() + 0.005F;
        std::optional<float> share;
        for (const PixelBlock& lines : {block, PixelBlock(block.transpose())}) {
            for (int y = 0; y < block_size; ++y) {
                for (int x = 3; x < block_size - 3; ++x) {
                    const float middle = lines(y, x + 1) - lines(y, x - 1);
                    const float whole = lines(y, x + 3) - lines(y, x - 3);
                    // A thin line is no edge.
                    if (std::abs(middle) < largest || middle / whole < 0 || middle / whole > 1.2F)
                        continue;
                    largest = std::abs(middle);
                    share = middle / whole;
                }
            }
        }
        if (share) shares.push_back(*share);
    });
    if (shares.size() < fewest_edges) return usual;
    const double share = quantile(shares, 0.6);
    double sigma = 0.4;
    const auto rise = [&](double pixels) { return std::erf(pixels / sigma / std::numbers::sqrt2); };
    while (sigma < 1 && rise(1) / rise(3) > share) sigma += 0.025;
    return sigma;
}

double hidden_gain_of(const Image& picture, const Plane& interior) {
    double pixels = 1;
    double white = 0;
    each_block(picture, interior, [&](const PixelBlock& block) {
        pixels += square(block_size);
        white += static_cast<double>((block > 0.93F).count());
    });
    return std::exp2(2.5 * smoothstep(0.25, 0.8, white / pixels));
}

double grain_of(const Image& picture, const Plane& interior) {
    // What `Grain` of strength 1 gives below: the deviation of the root of the light, times the
    // share of it that differs from the mean of four neighbours.
    constexpr double unit_grain = 0.00707 * 0.62;
    constexpr int inner = block_size - 2;
    std::vector<float> deviations;
    each_block(picture, interior, [&](const PixelBlock& block) {
        // Clipping hides the noise.
        if (block.minCoeff() < 0.004F || (block == 1).any()) return;
        const PixelBlock root = block.sqrt();
        const auto at = [&](int y, int x) { return root.block<inner, inner>(y, x); };
        const auto residual = at(1, 1) - (at(0, 1) + at(2, 1) + at(1, 0) + at(1, 2)) / 4;
        deviations.push_back(std::sqrt(residual.square().mean()));
    });
    return deviations.empty() ? 0 : std::min(quantile(deviations, 0.2) / unit_grain, 4.0);
}

}  // namespace rainshot
