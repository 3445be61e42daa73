#pragma once

#include <algorithm>
#include <optional>

#include "base/core/bins.h"
#include "base/image/image.h"
#include "light/optics/raster.h"

namespace rainshot {

inline constexpr int tile_pixels = tile_size * tile_size;

/// One channel of a tile.
struct alignas(64) TilePlane : std::array<float, tile_pixels> {};

/// Things in the frame, sorted into the tiles of a raster.
struct Tiles {
    int columns;
    int rows;
    Bins bins;
    std::vector<uint64_t> tile_hashes;  ///< A hash of the items in each tile, whatever their order.

    /// `slopes_of(i)` gives the bounds of item i, as `PaneProjection::slope_bounds` does.
    template <class Item, class SlopesOf>
    Tiles(const Raster& raster, std::span<const Item> items, SlopesOf slopes_of)
        : columns(tiles_over(raster.width)), rows(tiles_over(raster.height)), tile_hashes(count()) {
        const double per_slope = 1 / (raster.step * tile_size);
        const Vec2 centre = raster.pixel_of(Vec2::Zero()) / tile_size;
        const auto first = [&](double slope, double middle, int count) {
            return static_cast<int>(std::clamp<double>(middle + slope * per_slope, 0, count));
        };
        const auto last = [&](double slope, double middle, int count) {
            return first(slope, middle + 1, count) - 1;
        };
        std::vector<CellRange> ranges(items.size());
        for (size_t i = 0; i < items.size(); ++i) {
            const std::optional<Box> box = slopes_of(i);
            if (!box) continue;
            [[maybe_unused]] const CellRange& range = ranges[i] = {
                first(box->low.x(), centre.x(), columns), first(-box->high.y(), centre.y(), rows),
                last(box->high.x(), centre.x(), columns), last(-box->low.y(), centre.y(), rows)};
            if constexpr (requires { items[i].hash; }) {
                for (int y = range.bottom; y <= range.top; ++y) {
                    for (int x = range.left; x <= range.right; ++x)
                        tile_hashes[y * columns + x] += items[i].hash;
                }
            }
        }
        bins = Bins(columns, rows, ranges);
    }

    int count() const { return columns * rows; }
    int left_of(int tile) const { return tile % columns * tile_size; }
    int top_of(int tile) const { return tile / columns * tile_size; }
};

}  // namespace rainshot
