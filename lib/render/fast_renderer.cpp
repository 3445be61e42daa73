#include "render/fast_renderer.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "core/random.h"
#include "render/backdrop.h"

namespace rainshot {

uint64_t FastRenderer::update_backdrop(const Moment& moment, Layers& layers) {
    const Camera& camera = moment.camera;
    const Fog& fog = moment.surface.fog;
    const uint64_t room_key =
        hash_of(moment.room_view != nullptr ? moment.room_view->hash() : 0, camera.hash());
    const Image& room = room_detail_.get(room_key, [&] { return room_detail(moment); });
    uint64_t key = hash_of(moment.world.hash(), moment.glass_hash(), room_key);
    layers.clear = &clear_.get(key, [&] { return clear_backdrop(moment, view_, room); });
    if (fog.present()) {
        key = mix(key, fog.lobes()[0].sigma);
        layers.fogged = &fogged_.get(key, [&] { return fogged_backdrop(moment, room); });
        fog_.update(moment);
        layers.scattered = &fog_.scattered();
    }
    if (moment.room_view != nullptr) {
        // Rims see too much of the room for detail, so only the flat inner face mirrors it.
        layers.room_detail = &room;
        layers.room_share = square((camera.pane_index() - 1) / (camera.pane_index() + 1));
    }
    return key;
}

void FastRenderer::prepare(const Moment& moment) {
    Layers unused{water_};
    update_backdrop(moment, unused);
    water_.prepare(moment);
}

void FastRenderer::trace(const Moment& moment, const PassPlanes& passes, Frame& frame) {
    const Camera& camera = moment.camera;
    const Fog& fog = moment.surface.fog;
    Layers layers{water_};
    const uint64_t key = update_backdrop(moment, layers);
    water_.update(moment, !passes[Pass::id].empty());

    const int columns = tiles_over(camera.raster.width);
    const int rows = tiles_over(camera.raster.height);
    frame.stamps.resize(static_cast<size_t>(columns) * rows);
    tbb::parallel_for(0, rows, [&](int row) {
        std::vector<int> changed;
        for (int column = 0, tile = row * columns; column < columns; ++column, ++tile) {
            const uint64_t stamp =
                mix(key + water_.stamp(tile), fog.present() ? fog_.stamp(tile) : 0);
            if (std::exchange(frame.stamps[tile], stamp) != stamp) changed.push_back(column);
        }
        compose(layers, row, changed, frame.colour, passes);
    });
}

}  // namespace rainshot
