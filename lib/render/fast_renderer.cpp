#include "render/fast_renderer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "core/random.h"
#include "render/backdrop.h"
#include "render/tiles.h"

namespace rainshot {
namespace {

using Row = Eigen::Array<float, tile_size, 1>;

Eigen::Map<const Row> row_of(const Plane& plane, int x, int y) {
    return Eigen::Map<const Row>(plane.row(y) + x);
}

Eigen::Map<Row> row_of(Plane& plane, int x, int y) {
    return Eigen::Map<Row>(plane.row(y) + x);
}

Eigen::Map<const Row> row_of(const std::array<float, tile_pixels>& values, int row) {
    return Eigen::Map<const Row>(&values[row * tile_size]);
}

}  // namespace

void FastRenderer::trace(const Moment& moment, const PassPlanes& passes, Frame& frame) {
    const Camera& camera = moment.camera;
    const Fog& fog = moment.surface.fog;
    const uint64_t view_key =
        hash_of(moment.world.hash(), camera.raster.hash(), camera.background_blur(),
                camera.thickness, moment.room[0], moment.room[1], moment.room[2]);
    const uint64_t cover_key = hash_of(fog.hash(), camera.raster.hash(), camera.distance,
                                       camera.thickness, camera.pane_blur());
    const Image& clear = clear_.get(view_key, [&] { return clear_backdrop(moment); });
    const Image* fogged = nullptr;
    const Plane* cover = nullptr;
    if (fog.present()) {
        fogged = &fogged_.get(mix(view_key, fog.lobes()[0].sigma),
                              [&] { return fogged_backdrop(moment); });
        cover = &fog_cover_.get(cover_key, [&] { return fog_cover(moment); });
    }
    water_.update(moment, passes.id != nullptr);

    const Tiles tiles(camera, camera.raster, fog.lanes(),
                      [](const Lane& lane) { return lane.hull.bounds(); });
    const WaterTile no_water{};
    const auto compose = [&](int tile) {
        const WaterTile& water = water_.tile(tile) != nullptr ? *water_.tile(tile) : no_water;
        const int x = tiles.left_of(tile);
        for (int row = 0, y = tiles.top_of(tile); row < tile_size; ++row, ++y) {
            Row scattered = fog.present() ? Row(row_of(*cover, x, y)) : Row::Zero();
            for (int i = 0; i < tile_size && !tiles.bins[tile].empty(); ++i) {
                scattered[i] *= fog.uncleared(pane_point(camera, x + i, y), tiles.bins[tile]);
            }
            const Row coverage = row_of(water.planes[3], row);
            for (int c = 0; c < 3; ++c) {
                Row dry = row_of(clear[c], x, y);
                if (fog.present()) dry += scattered * (row_of((*fogged)[c], x, y) - dry);
                row_of(frame.colour[c], x, y) = row_of(water.planes[c], row) + (1 - coverage) * dry;
            }
            if (passes.mask != nullptr) row_of(*passes.mask, x, y) = coverage;
            if (passes.id != nullptr) row_of(*passes.id, x, y) = row_of(water.id, row);
        }
    };

    frame.stamps.resize(tiles.count());
    const uint64_t common = mix(view_key, cover_key);
    tbb::parallel_for(tbb::blocked_range<int>(0, tiles.count(), 64), [&](const auto& range) {
        for (int tile = range.begin(); tile < range.end(); ++tile) {
            const uint64_t stamp = mix(common + water_.stamp(tile), tiles.stamp(tile, fog.lanes()));
            if (std::exchange(frame.stamps[tile], stamp) != stamp) compose(tile);
        }
    });
}

}  // namespace rainshot
