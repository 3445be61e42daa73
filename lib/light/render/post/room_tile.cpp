#include "light/render/post/room_tile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/units.h"
#include "light/render/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/post/room_tile.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

/// Fills `count` rows of a tile's width, each from values that lie `step` apart. Four sums at a
/// time hide each other's latency.
template <class RowOf>
HWY_INLINE void weigh(std::span<const float> weights, int count, RowOf row_of, ptrdiff_t step,
                      float* out) {
    for (int first = 0; first < count; first += 4) {
        const std::array rows{row_of(first), row_of(first + 1), row_of(first + 2),
                              row_of(first + 3)};
        for (int x = 0; x < tile_size; x += lanes) {
            std::array sums{splat<V>(0), splat<V>(0), splat<V>(0), splat<V>(0)};
            for (ptrdiff_t tap = 0; tap < std::ssize(weights); ++tap) {
                for (int i = 0; i < 4; ++i) {
                    sums[i] = hn::MulAdd(hn::LoadU(Wide(), rows[i] + x + tap * step),
                                         splat<V>(weights[tap]), sums[i]);
                }
            }
            for (ptrdiff_t i = 0; i < 4; ++i)
                hn::Store(sums[i], Wide(), out + (first + i) * tile_size + x);
        }
    }
}

/// Beyond its edges the plane is continued.
void soften(const Plane& plane, std::span<const float> weights, int left, int top,
            TilePlane& result) {
    constexpr size_t most = 3L * tile_size;
    const int reach = static_cast<int>(weights.size()) / 2;
    const bool inside = left >= reach && left + tile_size + reach <= plane.width();
    std::array<std::array<float, most>, 4> continued;
    const auto row_of = [&](int i) -> const float* {
        const float* row = plane.row(std::clamp(top - reach + i, 0, plane.height() - 1));
        if (inside) return row + left - reach;
        for (int x = 0; x < tile_size + 2 * reach; ++x)
            continued[i % 4][x] = row[std::clamp(left - reach + x, 0, plane.width() - 1)];
        return continued[i % 4].data();
    };
    HWY_ALIGN_MAX std::array<float, most * tile_size> across;
    weigh(weights, tile_size + 2 * reach, row_of, 1, across.data());
    weigh(
        weights, tile_size, [&](ptrdiff_t y) { return &across[y * tile_size]; }, tile_size,
        result.data());
}

}  // namespace

void lay_tile(const RoomLayers& layers, int left, int top, Image& result) {
    std::array<TilePlane, 4> softened;
    for (int c = 0; c < 4; ++c) soften(layers.water[c], layers.softening, left, top, softened[c]);
    const auto variance = static_cast<float>(square(layers.plate.grain));
    for (int y = top; y < std::min(top + tile_size, result.height()); ++y) {
        std::array<ptrdiff_t, 2> in_pattern{};
        for (int i = 0; i < 2; ++i) {
            const Plane& pattern = layers.grain.patterns[i][0];
            in_pattern[i] = (y + layers.offsets[i][1]) % pattern.height() * pattern.stride() +
                            (left + layers.offsets[i][0]) % pattern.height();
        }
        for (int x = 0; x < tile_size; x += lanes) {
            const auto at = [&](const Plane& plane)
                                HWY_ATTR { return hn::Load(Wide(), plane.row(y) + left + x); };
            const auto soft = [&](int c) HWY_ATTR {
                return hn::Load(Wide(), &softened[c][(y - top) * tile_size + x]);
            };
            const V glass = at(layers.plate.glass);
            const V spread = soft(3) - at(layers.water[3]);
            const V lacking =
                variance * at_least(1 - squared(layers.grain_kept * (1 - soft(3))), 0);
            for (int c = 0; c < 3; ++c) {
                const auto noise = [&](int i) HWY_ATTR {
                    return hn::LoadU(Wide(),
                                     layers.grain.patterns[i][c].row(0) + in_pattern[i] + x);
                };
                const V light =
                    at(layers.view[c]) + soft(c) - at(layers.water[c]) - spread * at(layers.dry[c]);
                const V deviation = hn::Sqrt(
                    lacking * (Grain::shot_noise * at_least(light, 0) + Grain::read_noise));
                hn::Store(
                    at(layers.plate.room[c]) + glass * (light + (noise(0) + noise(1)) * deviation),
                    Wide(), result[c].row(y) + left + x);
            }
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(lay_tile);

std::vector<float> softening_weights(double sigma) {
    sigma = std::clamp(sigma, 0.05, tile_size / 4.0);
    const int reach = static_cast<int>(std::ceil(4 * sigma));
    std::vector<float> weights;
    for (int i = -reach; i <= reach; ++i)
        weights.push_back(static_cast<float>(std::exp(-square(i / sigma) / 2)));
    const float total = std::reduce(weights.begin(), weights.end());
    for (float& weight : weights) weight /= total;
    return weights;
}

void lay_tile_into_room(const RoomLayers& layers, int left, int top, Image& result) {
    HWY_DYNAMIC_DISPATCH(lay_tile)(layers, left, top, result);
}

}  // namespace rainshot
#endif
