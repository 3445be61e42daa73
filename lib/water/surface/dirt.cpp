#include "water/surface/dirt.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/core/noise.h"
#include "base/core/vector.h"

namespace rainshot {
namespace {

constexpr int dirt_period = DirtMap::period;

/// Gradient noise with `count` features to a period. Unlike value noise, it has no square blobs.
Eigen::ArrayXXf periodic_noise(int count) {
    std::vector<Vec2f> slopes(square(count));
    for (size_t i = 0; i < slopes.size(); ++i) {
        const double angle = 2 * pi * to_unit(hash_of(count, i));
        slopes[i] = Vec2(std::cos(angle), std::sin(angle)).cast<float>();
    }
    Eigen::ArrayXXf values(dirt_period, dirt_period);
    for (int y = 0; y < dirt_period; ++y) {
        const int row = y * count / dirt_period;
        const float v = static_cast<float>(y * count % dirt_period) / dirt_period;
        const std::array rows{&slopes[row * count], &slopes[(row + 1) % count * count]};
        for (int x = 0; x < dirt_period; ++x) {
            const int column = x * count / dirt_period;
            const int next = column + 1 == count ? 0 : column + 1;
            const float u = static_cast<float>(x * count % dirt_period) / dirt_period;
            const auto along = [&](int j) {
                return blend(rows[j][column].dot(Vec2f(u, v - j)),
                             rows[j][next].dot(Vec2f(u - 1, v - j)), smoothstep(0, 1, u));
            };
            values(x, y) = static_cast<float>(blend(along(0), along(1), smoothstep(0, 1, v)));
        }
    }
    return values;
}

DirtMap make_dirt() {
    // Where the finest noise crosses 0, it leaves ridges on which an edge hangs in cusps.
    const Eigen::ArrayXXf ridges = -(periodic_noise(53).square() + 0.002F).sqrt();
    Eigen::ArrayXXf sum = periodic_noise(17) + 0.62F * periodic_noise(37) + 0.45F * ridges;
    sum -= sum.mean();
    sum /= std::sqrt(sum.square().mean());
    DirtMap map{std::vector<float>(square(DirtMap::size))};
    for (int y = 0; y < DirtMap::size; ++y) {
        for (int x = 0; x < DirtMap::size; ++x) {
            map.values[y * DirtMap::size + x] =
                std::clamp(sum(x % dirt_period, y % dirt_period), -2.5F, 2.5F);
        }
    }
    return map;
}

}  // namespace

void DirtMap::sample(const Vec2f& first, float spacing, int columns, int rows, float* nodes) const {
    const Eigen::Array2f unwrapped = first / cell;
    const Eigen::Array2f corner = unwrapped - (unwrapped / dirt_period).floor() * dirt_period;
    const float step = spacing / cell;
    const auto place = [&](int axis, int node) {
        const float at = std::min(corner[axis] + static_cast<float>(node) * step, size - 1.001F);
        return std::pair(static_cast<int>(at), at - std::floor(at));
    };
    std::vector<std::pair<int, float>> across(columns);
    for (int x = 0; x < columns; ++x) across[x] = place(0, x);
    std::array<float, size> line;
    for (int y = 0; y < rows; ++y) {
        const auto [row, up] = place(1, y);
        const float* below = &values[static_cast<size_t>(row) * size];
        for (int x = across.front().first; x <= across.back().first + 1; ++x)
            line[x] = below[x] + (below[x + size] - below[x]) * up;
        for (const auto& [x, right] : across) *nodes++ = line[x] + (line[x + 1] - line[x]) * right;
    }
}

const DirtMap& DirtMap::get() {
    static const DirtMap map = make_dirt();
    return map;
}

}  // namespace rainshot
