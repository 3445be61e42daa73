#pragma once

#include <algorithm>

#include "base/core/bins.h"
#include "base/image/image.h"
#include "light/optics/pane_view.h"

namespace rainshot {

inline constexpr int tile_pixels = tile_size * tile_size;

/// Things on the pane, sorted into the tiles of a raster.
struct Tiles {
    int columns;
    int rows;
    Bins bins;
    std::vector<uint64_t> tile_hashes;  ///< A hash of the items in each tile, whatever their order.

    template <class Item, class BoundsOf>
    Tiles(const PaneProjection& projection, const std::vector<Item>& items, BoundsOf bounds_of)
        : columns(tiles_over(projection.raster.width)),
          rows(tiles_over(projection.raster.height)),
          tile_hashes(count()) {
        const Raster& raster = projection.raster;
        // Through glass the scale varies a little with the slope: these two hold it between them.
        const double least = 1 / (projection.apparent_distance(0) * raster.step * tile_size);
        const double most = 1 / (projection.apparent_distance(raster.half_extent().squaredNorm()) *
                                 raster.step * tile_size);
        const Vec2 centre = raster.pixel_of(Vec2::Zero()) / tile_size;
        const auto first = [&](double place, double middle, int count) {
            return static_cast<int>(
                std::clamp<double>(middle + std::min(place * least, place * most), 0, count));
        };
        const auto last = [&](double place, double middle, int count) {
            return static_cast<int>(std::clamp<double>(
                       middle + std::max(place * least, place * most) + 1, 0, count)) -
                   1;
        };
        std::vector<CellRange> ranges;
        ranges.reserve(items.size());
        for (const Item& item : items) {
            const Box box = bounds_of(item);
            const CellRange range{
                first(box.low.x(), centre.x(), columns), first(-box.high.y(), centre.y(), rows),
                last(box.high.x(), centre.x(), columns), last(-box.low.y(), centre.y(), rows)};
            for (int y = range.bottom; y <= range.top; ++y) {
                for (int x = range.left; x <= range.right; ++x)
                    tile_hashes[y * columns + x] += item.hash;
            }
            ranges.push_back(range);
        }
        bins = Bins(columns, rows, ranges);
    }

    int count() const { return columns * rows; }
    int left_of(int tile) const { return tile % columns * tile_size; }
    int top_of(int tile) const { return tile / columns * tile_size; }
};

}  // namespace rainshot
