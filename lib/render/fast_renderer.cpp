#include "render/fast_renderer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <utility>

#include "core/random.h"
#include "render/backdrop.h"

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
    const uint64_t room_key =
        hash_of(moment.room_view != nullptr ? moment.room_view->hash() : 0, camera.hash());
    const Image& room = room_detail_.get(room_key, [&] { return room_detail(moment); });
    uint64_t key = hash_of(moment.world.hash(), moment.glass_hash(), room_key);
    const Image& clear = clear_.get(key, [&] { return clear_backdrop(moment, view_, room); });
    const Image* fogged = nullptr;
    if (fog.present()) {
        key = mix(key, fog.lobes()[0].sigma);
        fogged = &fogged_.get(key, [&] { return fogged_backdrop(moment, room); });
        fog_.update(moment);
    }
    water_.update(moment, !passes[Pass::id].empty());

    const int columns = tiles_over(camera.raster.width);
    const WaterTile no_water{};
    // The inner face mirrors the room in front of the water too. Rims see too much of it for
    // detail.
    const auto mirrored =
        static_cast<float>(square((camera.pane_index() - 1) / (camera.pane_index() + 1)));
    const auto compose = [&](int tile) {
        const WaterTile& water = water_.tile(tile) != nullptr ? *water_.tile(tile) : no_water;
        const int x = tile % columns * tile_size;
        const int top = tile / columns * tile_size;
        // Each row of a tile is a page from the next, where the processor cannot see it coming.
        for (int i = 0; i < 3 * tile_size; ++i) {
            __builtin_prefetch(clear[i % 3].row(top + i / 3) + x);
            __builtin_prefetch(frame.colour[i % 3].row(top + i / 3) + x, 1);
        }
        for (int row = 0, y = top; row < tile_size; ++row, ++y) {
            const auto put = [&](Pass pass, int channel, const Row& values) {
                if (!passes[pass].empty()) row_of(passes[pass][channel], x, y) = values;
            };
            const Row coverage = row_of(water.planes[3], row);
            for (int c = 0; c < 3; ++c) {
                Row dry = row_of(clear[c], x, y);
                if (fogged != nullptr)
                    dry += row_of(fog_.scattered(), x, y) * (row_of((*fogged)[c], x, y) - dry);
                const Row uncovered = (1 - coverage) * dry;
                Row wet = row_of(water.planes[c], row);
                if (moment.room_view != nullptr) wet += mirrored * coverage * row_of(room[c], x, y);
                wet = wet.max(
                    -uncovered);  // A shadow in a bokeh disc can take no more than is there.
                row_of(frame.colour[c], x, y) = wet + uncovered;
                put(Pass::water, c, wet);
                put(Pass::dry, c, dry);
            }
            put(Pass::water, 3, coverage);
            put(Pass::mask, 0, coverage);
            put(Pass::id, 0, row_of(water.id, row));
        }
    };

    const int count = columns * tiles_over(camera.raster.height);
    frame.stamps.resize(count);
    tbb::parallel_for(tbb::blocked_range<int>(0, count, 64), [&](const auto& range) {
        for (int tile = range.begin(); tile < range.end(); ++tile) {
            const uint64_t stamp =
                mix(key + water_.stamp(tile), fog.present() ? fog_.stamp(tile) : 0);
            if (std::exchange(frame.stamps[tile], stamp) != stamp) compose(tile);
        }
    });
}

}  // namespace rainshot
