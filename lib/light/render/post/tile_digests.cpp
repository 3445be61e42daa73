#include "light/render/post/tile_digests.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/core/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/post/tile_digests.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Hashes each column of a tile over its first `border` rows, over all, and over its last.
void hash_columns(const Image& image, int left, int top, int border,
                  std::array<std::array<uint32_t, tile_size>, 3>& bands) {
    const hn::RebindToUnsigned<Wide> d;
    for (int x = 0; x < tile_size; x += lanes) {
        auto first = hn::Zero(d);
        auto all = first;
        auto last = first;
        for (int y = 0; y < std::min(tile_size, image.height() - top); ++y) {
            auto hash = hn::Set(d, static_cast<uint32_t>(y) * 0x85ebca6bU);
            for (const Plane& plane : image.channels)
                hash = stirred(hash, hn::Load(Wide(), plane.row(top + y) + left + x));
            all = all + hash;
            if (y < border) first = first + hash;
            if (y >= tile_size - border) last = last + hash;
        }
        hn::StoreU(first, d, &bands[0][x]);
        hn::StoreU(all, d, &bands[1][x]);
        hn::StoreU(last, d, &bands[2][x]);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(hash_columns);

void TileDigests::update(const Frame& picture, int reach) {
    const int width = picture.colour.width();
    const int columns = tiles_over(width);
    const int rows = tiles_over(picture.colour.height());
    if (std::tie(columns, rows, reach) != std::tie(columns_, rows_, reach_)) {
        std::tie(columns_, rows_, reach_) = std::tie(columns, rows, reach);
        digests_.assign(picture.tile_hashes.size(), {});
    }
    const int border = std::min(reach, tile_size);
    // When all has changed, looking closer would spare nothing.
    const auto changed = [](const Digest& digest, uint64_t hash) {
        return digest.source && digest.source != hash;
    };
    const bool closely = !std::ranges::equal(digests_, picture.tile_hashes, changed);
    tbb::parallel_for(0, rows, [&](int row) {
        for (int column = 0, tile = row * columns; column < columns; ++column, ++tile) {
            auto& [source, parts] = digests_[tile];
            if (std::exchange(source, picture.tile_hashes[tile]) == picture.tile_hashes[tile])
                continue;
            if (!closely) {
                parts.fill({*source, *source, *source});
                continue;
            }
            std::array<std::array<uint32_t, tile_size>, 3> bands{};
            HWY_DYNAMIC_DISPATCH(hash_columns)
            (picture.colour, column * tile_size, row * tile_size, border, bands);
            for (size_t band = 0; band < bands.size(); ++band) {
                std::array<uint64_t, tile_size + 1> totals{};
                for (int x = 0; x < tile_size; ++x) {
                    totals[x + 1] =
                        totals[x] + (column * tile_size + x < width ? mix(x, bands[band][x]) : 0);
                }
                parts[band] = {totals[border], totals.back(),
                               totals.back() - totals[tile_size - border]};
            }
        }
    });
}

uint64_t TileDigests::round(int column, int row) const {
    const int tiles = tiles_over(reach_);
    const auto facing = [](int offset) { return 1 - std::clamp(offset, -1, 1); };
    uint64_t sum = 0;
    for (int y = std::max(row - tiles, 0); y <= std::min(row + tiles, rows_ - 1); ++y) {
        for (int x = std::max(column - tiles, 0); x <= std::min(column + tiles, columns_ - 1);
             ++x) {
            const int tile = y * columns_ + x;
            sum += digests_[tile].parts[facing(y - row)][facing(x - column)] * (2 * tile + 1);
        }
    }
    return sum;
}

}  // namespace rainshot
#endif
