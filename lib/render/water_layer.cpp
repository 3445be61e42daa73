#include "render/water_layer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "core/random.h"

namespace rainshot {
namespace {

/// Of a tile whose pieces' stamps add up to `sum`. A dry one is 0, whatever else is so.
uint64_t stamp_of(uint64_t common, uint64_t sum) {
    return sum == 0 ? 0 : mix(common, sum);
}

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
    if (pieces.empty()) sharp_ = {};
    sharp_.resize(tiles.count());
    resting_.resize(tiles.count());
    if (pieces.empty()) return;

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
            if (stamp_of(common, tiles.stamp(i, pieces)) == sharp_.stamps[i]) continue;
            groups.assign(pieces, tiles.bins[i]);
            trace_tile(context, tiles, groups, common, i);
        }
    });
}

// A runner takes many frames to pass, and the resting drops beside it are traced once for them all.
void WaterLayer::trace_tile(const TileContext& context, const Tiles& tiles, const Groups& groups,
                            uint64_t common, int index) {
    std::array<std::vector<Group>, 2> kinds;
    std::array<uint64_t, 2> sums{};
    for (size_t i = 0; i < groups.size(); ++i) {
        const size_t kind = is_running(groups[i]) ? 1 : 0;
        kinds[kind].push_back(groups[i]);
        for (const Piece* piece : groups[i]) sums[kind] += piece->stamp;
    }
    const auto& [resting, running] = kinds;
    const auto trace_into = [&](Sheet& sheet, std::span<const Group> chosen, uint64_t sum,
                                const WaterTile* under) {
        std::unique_ptr<WaterTile>& tile = sheet.tiles[index];
        sheet.stamps[index] = stamp_of(common, sum);
        if (chosen.empty()) return tile.reset();
        if (!tile) tile = std::make_unique_for_overwrite<WaterTile>();
        *tile = under != nullptr ? *under : WaterTile();
        trace_water_tile(context, chosen, tiles.left_of(index), tiles.top_of(index), *tile);
    };

    const uint64_t resting_stamp = stamp_of(common, sums[0]);
    if (sharp_.stamps[index] == resting_stamp) sharp_.swap_tile(resting_, index);
    if (resting_.stamps[index] != resting_stamp) trace_into(resting_, resting, sums[0], nullptr);
    if (running.empty()) {
        sharp_.swap_tile(resting_, index);
        trace_into(resting_, {}, 0, nullptr);
        return;
    }
    trace_into(sharp_, running, sums[0] + sums[1], resting_.tiles[index].get());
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
