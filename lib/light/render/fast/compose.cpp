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
    struct Sources {
        const WaterTile* water;
        const TilePlane* scattered;
    };
    std::array<Sources, most_composed> sources{};
    std::array<WaterTile, most_composed> blended_water;
    std::array<std::array<TilePlane, 1>, most_composed> blended_fog;
    for (size_t i = 0; i < columns.size(); ++i) {
        const int left = columns[i] * tile_size;
        sources[i].water = &layers.water.tile(left, row * tile_size, blended_water[i]);
        if (layers.fog != nullptr)
            sources[i].scattered = &layers.fog->tile(left, row * tile_size, blended_fog[i]);
    }
    const auto at = [](const float* values) HWY_ATTR { return hn::Load(Wide(), values); };

    for (int line = 0, y = row * tile_size; line < tile_size; ++line, ++y) {
        const auto each_vector = [&](auto work) HWY_ATTR RAINSHOT_INLINE {
            for (size_t i = 0; i < columns.size(); ++i) {
                for (int x = 0; x < tile_size; x += lanes)
                    work(columns[i] * tile_size + x, sources[i], line * tile_size + x);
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

            const float* room =
                layers.room_detail != nullptr ? (*layers.room_detail)[c].row(y) : nullptr;
            const std::array outs{colour[c].row(y), row_of(Pass::water, c), row_of(Pass::dry, c)};
            each_vector([&](int x, const Sources& tile, ptrdiff_t i) HWY_ATTR RAINSHOT_INLINE {
                V dry = at(clear + x);
                if (fogged != nullptr) dry = lerp(dry, at(fogged + x), at(&(*tile.scattered)[i]));
                const V coverage = at(&tile.water->planes[3][i]);
                const V uncovered = (1 - coverage) * dry;
                V wet = at(&tile.water->planes[c][i]);
                if (room != nullptr)
                    wet = wet + at(layers.inner_reflectance->row(y) + x) * coverage * at(room + x);
                if (layers.limits_shadows) wet = hn::Max(wet, -uncovered);
                hn::Store(wet + uncovered, Wide(), outs[0] + x);
                put(wet, outs[1], x);
                put(dry, outs[2], x);
            });
        }
        const std::array outs{row_of(Pass::water, 3), row_of(Pass::mask, 0), row_of(Pass::id, 0)};
        if (std::ranges::count(outs, nullptr) == 3) continue;
        each_vector([&](int x, const Sources& tile, ptrdiff_t i) HWY_ATTR {
            put(at(&tile.water->planes[3][i]), outs[0], x);
            put(at(&tile.water->planes[3][i]), outs[1], x);
            if (outs[2] != nullptr) put(at(&tile.water->id[i]), outs[2], x);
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
    for (size_t i = 0; i < columns.size(); i += most_composed) {
        HWY_DYNAMIC_DISPATCH(compose_tiles)
        (layers, row, columns.subspan(i, std::min(most_composed, columns.size() - i)), colour,
         passes);
    }
}

}  // namespace rainshot
#endif
