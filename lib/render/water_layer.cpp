#include "render/water_layer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "core/random.h"
#include "render/tiles.h"

namespace rainshot {
namespace {

/// Calls `copy(tile's row, x, y)` for each row of a tile.
template <class Copy>
void each_tile_row(int tile, int columns, Copy copy) {
    for (int row = 0; row < tile_size; ++row) {
        copy(row * tile_size, tile % columns * tile_size, tile / columns * tile_size + row);
    }
}

}  // namespace

void WaterLayer::update(const Moment& moment, bool with_ids) {
    const Defocus defocus(moment.camera);
    // With no water there is nothing to blur.
    in_focus_ = defocus.in_focus() || moment.surface.pieces.empty();
    trace(moment, in_focus_ ? moment.camera.raster : defocus.raster(), with_ids);
    if (!in_focus_) blur(moment, defocus, with_ids);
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

    const auto cone =
        static_cast<float>(camera.cone() * std::sqrt(camera.aperture.area(Vec2::Zero()) / pi));
    // No drop is so large that a pixel of it spans less than the second figure.
    const double finest = std::max(0.8 * cone, camera.raster.step * camera.distance / 0.2);
    const uint64_t dome_key = hash_of(moment.world.hash(), finest);
    const Dome& dome = dome_.get(dome_key, [&] { return Dome(moment.world, finest); });
    const TileContext context{camera,  raster,      dome,        patterns_,
                              cone,    moment.room, moment.tint, moment.dispersion,
                              with_ids};
    const uint64_t common = hash_of(dome_key, raster.hash(), camera.distance, camera.thickness,
                                    cone, moment.glass_hash(), moment.dispersion, with_ids);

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

void WaterLayer::blur(const Moment& moment, const Defocus& defocus, bool with_ids) {
    const Camera& camera = moment.camera;
    const Raster& from = defocus.raster();
    const Raster& to = camera.raster;
    const int columns = tiles_over(to.width);
    const int count = columns * tiles_over(to.height);
    const uint64_t stamp =
        std::accumulate(sharp_.stamps.begin(), sharp_.stamps.end(),
                        hash_of(camera.hash(), moment.surface.fog.amount()), mix<uint64_t>);
    if (std::cmp_equal(blurred_.stamps.size(), count) && blurred_.stamps.front() == stamp) return;
    blurred_.stamps.assign(count, stamp);
    blurred_.tiles.resize(count);
    for (auto& tile : blurred_.tiles) {
        if (!tile) tile = std::make_unique<WaterTile>();
    }

    std::array<Plane, 4> planes;
    for (int c = 0; c < 4; ++c) {
        planes[c] = Plane(from.width, from.height);
        tbb::parallel_for(0, static_cast<int>(sharp_.tiles.size()), [&](int i) {
            if (!sharp_.tiles[i]) return;
            each_tile_row(i, tiles_over(from.width), [&](int start, int x, int y) {
                std::copy_n(&sharp_.tiles[i]->planes[c][start], tile_size, planes[c].row(y) + x);
            });
        });
    }
    const Plane coverage = planes[3];
    defocus.apply(planes);
    const std::vector<Lamp>& lamps =
        lamps_.get(hash_of(moment.world.hash(), to.hash(), camera.cone()),
                   [&] { return find_lamps(moment.world, camera); });
    add_lamp_shadows(lamps, moment, coverage, from, planes);
    tbb::parallel_for(0, count, [&](int i) {
        each_tile_row(i, columns, [&](int start, int x, int y) {
            for (int c = 0; c < 4; ++c)
                std::copy_n(planes[c].row(y) + x, tile_size, &blurred_.tiles[i]->planes[c][start]);
        });
    });

    if (!with_ids) return;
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
