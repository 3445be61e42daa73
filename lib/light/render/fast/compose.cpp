#include "light/render/fast/compose.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/compose.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

// The time goes in waiting for memory, so the loops are short enough for many loads to overlap.
void compose_tiles(const Layers& layers, int row, std::span<const int> columns, Image& colour,
                   const PassPlanes& passes) {
    const int first_tile = row * tiles_over(colour.width());
    std::vector<WaterLayer::Rows> waters;
    waters.reserve(columns.size());
    for (const int column : columns) waters.push_back(layers.water.rows(first_tile + column));
    const auto at = [](const float* values) HWY_ATTR { return hn::Load(Wide(), values); };

    for (int line = 0, y = row * tile_size; line < tile_size; ++line, ++y) {
        const auto each_vector = [&](auto work) HWY_ATTR RAINSHOT_INLINE {
            for (size_t i = 0; i < columns.size(); ++i) {
                for (int x = 0; x < tile_size; x += lanes)
                    work(columns[i] * tile_size + x, waters[i], line * waters[i].stride + x);
            }
        };
        const auto row_of = [&](Pass pass, int channel) {
            return passes[pass].empty() ? nullptr : passes[pass][channel].row(y);
        };
        const auto put = [](V values, float* out, int x) HWY_ATTR {
            if (out != nullptr) hn::Store(values, Wide(), out + x);
        };
        for (int c = 0; c < 3; ++c) {
            const float* clear = (*layers.clear)[c].row(y);
            const float* fogged = layers.fogged != nullptr ? (*layers.fogged)[c].row(y) : nullptr;
            const float* scattered = fogged != nullptr ? layers.scattered->row(y) : nullptr;
            const float* room =
                layers.room_detail != nullptr ? (*layers.room_detail)[c].row(y) : nullptr;
            const std::array outs{colour[c].row(y), row_of(Pass::water, c), row_of(Pass::dry, c)};
            each_vector([&](int x, const WaterLayer::Rows& water, ptrdiff_t i)
                            HWY_ATTR RAINSHOT_INLINE {
                                V dry = at(clear + x);
                                if (fogged != nullptr)
                                    dry = lerp(dry, at(fogged + x), at(scattered + x));
                                const V coverage = at(water.planes[3] + i);
                                const V uncovered = (1 - coverage) * dry;
                                V wet = at(water.planes[c] + i);
                                if (room != nullptr)
                                    wet = wet + layers.inner_reflectance * coverage * at(room + x);
                                if (layers.limits_shadows) wet = hn::Max(wet, -uncovered);
                                hn::Store(wet + uncovered, Wide(), outs[0] + x);
                                put(wet, outs[1], x);
                                put(dry, outs[2], x);
                            });
        }
        const std::array outs{row_of(Pass::water, 3), row_of(Pass::mask, 0), row_of(Pass::id, 0)};
        if (std::ranges::count(outs, nullptr) == 3) continue;
        each_vector([&](int x, const WaterLayer::Rows& water, ptrdiff_t i) HWY_ATTR {
            put(at(water.planes[3] + i), outs[0], x);
            put(at(water.planes[3] + i), outs[1], x);
            if (outs[2] != nullptr) put(at(water.id + i), outs[2], x);
        });
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(compose_tiles);

void compose(const Layers& layers, int row, std::span<const int> columns, Image& colour,
             const PassPlanes& passes) {
    // Few enough tiles that the processor can follow each one's rows.
    constexpr size_t most = 16;
    for (size_t i = 0; i < columns.size(); i += most) {
        HWY_DYNAMIC_DISPATCH(compose_tiles)
        (layers, row, columns.subspan(i, std::min(most, columns.size() - i)), colour, passes);
    }
}

}  // namespace rainshot
#endif
