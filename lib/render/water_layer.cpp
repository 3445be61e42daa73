#include "render/water_layer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "core/random.h"
#include "image/convolve.h"
#include "image/resample.h"
#include "render/tiles.h"

namespace rainshot {
namespace {

// In pixels of the layer, which is made coarser to keep to it.
constexpr double widest_blur = 12;

/// Calls `copy(tile's row, x, y)` for each row of a tile.
template <class Copy>
void each_tile_row(int tile, int columns, Copy copy) {
    for (int row = 0; row < tile_size; ++row) {
        copy(row * tile_size, tile % columns * tile_size, tile / columns * tile_size + row);
    }
}

}  // namespace

// Out of focus, the sharp layer is spread over the lens's disc. That loses only the link between
// the part of the lens that sees a drop and the part of the world that it sees.
void WaterLayer::update(const Moment& moment, bool with_ids) {
    const Raster& raster = moment.camera.raster;
    const double radius = moment.camera.pane_blur() / raster.step;
    in_focus_ = radius <= 0.5;
    if (in_focus_) {
        trace(moment, raster, with_ids);
        return;
    }
    // Powers of two and a fixed margin, so that a focus pull keeps its tiles from frame to frame.
    const double factor = std::exp2(std::max(0.0, std::ceil(std::log2(radius / widest_blur))));
    const Raster wider = raster.coarser(factor, tile_size);
    trace(moment, wider, with_ids);
    defocus(wider, raster, radius / factor);
}

void WaterLayer::trace(const Moment& moment, const Raster& raster, bool with_ids) {
    const Camera& camera = moment.camera;
    const std::vector<Piece>& pieces = moment.surface.pieces;
    const Tiles tiles(camera, raster, pieces, [](const Piece& piece) { return piece.bounds; });
    sharp_.tiles.resize(tiles.count());
    sharp_.stamps.resize(tiles.count());
    if (pieces.empty()) {
        std::ranges::fill(sharp_.tiles, nullptr);
        std::ranges::fill(sharp_.stamps, 0);
        return;
    }

    // No drop is so large that a pixel of it spans less than the second figure.
    const double finest = std::max(0.8 * camera.cone(), camera.raster.step * camera.distance / 0.2);
    const uint64_t dome_key = hash_of(moment.world.hash(), finest);
    const Dome& dome = dome_.get(dome_key, [&] { return Dome(moment.world, finest); });
    const TileContext context{camera, raster, dome, patterns_, moment.room, with_ids};
    const uint64_t common =
        hash_of(dome_key, raster.hash(), camera.distance, camera.thickness, camera.aperture_radius,
                moment.room[0], moment.room[1], moment.room[2], with_ids);

    tbb::parallel_for(tbb::blocked_range<int>(0, tiles.count(), 16), [&](const auto& range) {
        Groups groups;
        for (int i = range.begin(); i < range.end(); ++i) {
            const bool dry = tiles.bins[i].empty();
            const uint64_t stamp = dry ? 0 : mix(common, tiles.stamp(i, pieces));
            if (stamp == sharp_.stamps[i]) continue;
            sharp_.stamps[i] = stamp;
            if (dry) {
                sharp_.tiles[i].reset();
                continue;
            }
            if (!sharp_.tiles[i]) sharp_.tiles[i] = std::make_unique_for_overwrite<WaterTile>();
            groups.assign(pieces, tiles.bins[i]);
            trace_water_tile(context, groups, tiles.left_of(i), tiles.top_of(i), *sharp_.tiles[i]);
        }
    });
}

void WaterLayer::defocus(const Raster& from, const Raster& to, double radius) {
    const int columns = tiles_over(to.width);
    const int count = columns * tiles_over(to.height);
    const uint64_t stamp = std::accumulate(sharp_.stamps.begin(), sharp_.stamps.end(),
                                           hash_of(radius, from.hash(), to.hash()), mix<uint64_t>);
    if (std::cmp_equal(blurred_.stamps.size(), count) && blurred_.stamps.front() == stamp) return;
    blurred_.stamps.assign(count, stamp);
    blurred_.tiles.resize(count);
    for (auto& tile : blurred_.tiles) {
        if (!tile) tile = std::make_unique<WaterTile>();
    }

    const Kernel disc = Kernel::disc(radius);
    for (int c = 0; c < 4; ++c) {
        Plane plane(from.width, from.height);
        tbb::parallel_for(0, static_cast<int>(sharp_.tiles.size()), [&](int i) {
            if (!sharp_.tiles[i]) return;
            each_tile_row(i, tiles_over(from.width), [&](int start, int x, int y) {
                std::copy_n(&sharp_.tiles[i]->planes[c][start], tile_size, plane.row(y) + x);
            });
        });
        plane = magnified(convolved(plane, disc), from.step / to.step, to.width, to.height);
        tbb::parallel_for(0, count, [&](int i) {
            each_tile_row(i, columns, [&](int start, int x, int y) {
                std::copy_n(plane.row(y) + x, tile_size, &blurred_.tiles[i]->planes[c][start]);
            });
        });
    }

    // Ids cannot be blended, so each pixel takes the drop on its central ray.
    tbb::parallel_for(0, count, [&](int i) {
        each_tile_row(i, columns, [&](int start, int left, int y) {
            for (int x = 0; x < tile_size; ++x) {
                const Vec2 place = from.pixel_of(to.slope_at(left + x + 0.5, y + 0.5));
                const int column = std::min(static_cast<int>(place.x()), from.width - 1);
                const int row = std::min(static_cast<int>(place.y()), from.height - 1);
                const auto& source =
                    sharp_.tiles[row / tile_size * tiles_over(from.width) + column / tile_size];
                blurred_.tiles[i]->id[start + x] =
                    source ? source->id[row % tile_size * tile_size + column % tile_size] : 0;
            }
        });
    });
}

}  // namespace rainshot
