#include "light/render/fast/fast_renderer.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/core/random.h"
#include "light/render/fast/backdrop.h"

namespace rainshot {

uint64_t FastRenderer::update_backdrop(const FrameInputs& inputs, Layers& layers) {
    const Camera& camera = inputs.camera;
    const Fog& fog = inputs.surface.fog;
    const uint64_t room_key =
        hash_of(inputs.room_view != nullptr ? inputs.room_view->hash() : 0, camera.hash());
    const Image& room = room_detail_.get(room_key, [&] { return room_detail(inputs); });
    uint64_t key = hash_of(inputs.environment.hash(), inputs.glass_hash(), room_key);
    layers.clear = &clear_.get(key, [&] { return clear_backdrop(inputs, view_, room); });
    if (fog.present()) {
        key = mix(key, fog.lobes()[0].sigma);
        layers.fogged = &fogged_.get(key, [&] { return fogged_backdrop(inputs, room); });
        fog_.update(inputs);
        layers.scattered = &fog_.scattered();
    }
    if (inputs.room_view != nullptr) {
        // Rims see too much of the room for detail, so only the flat inner face mirrors it.
        layers.room_detail = &room;
        layers.room_share = square((camera.pane_ior() - 1) / (camera.pane_ior() + 1));
    }
    return key;
}

void FastRenderer::prepare(const FrameInputs& inputs) {
    Layers unused{water_};
    update_backdrop(inputs, unused);
    water_.prepare(inputs);
}

void FastRenderer::trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) {
    const Camera& camera = inputs.camera;
    const Fog& fog = inputs.surface.fog;
    Layers layers{water_};
    const uint64_t key = update_backdrop(inputs, layers);
    water_.update(inputs, !passes[Pass::id].empty());

    const int columns = tiles_over(camera.raster.width);
    const int rows = tiles_over(camera.raster.height);
    frame.tile_hashes.resize(static_cast<size_t>(columns) * rows);
    tbb::parallel_for(0, rows, [&](int row) {
        std::vector<int> changed;
        for (int column = 0, tile = row * columns; column < columns; ++column, ++tile) {
            const uint64_t stamp =
                mix(key + water_.stamp(tile), fog.present() ? fog_.stamp(tile) : 0);
            if (std::exchange(frame.tile_hashes[tile], stamp) != stamp) changed.push_back(column);
        }
        compose(layers, row, changed, frame.colour, passes);
    });
}

}  // namespace rainshot
