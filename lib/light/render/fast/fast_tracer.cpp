#include "light/render/fast/fast_tracer.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/core/random.h"

namespace rainshot {

uint64_t FastTracer::update_backdrop(const FrameInputs& inputs, Layers& layers) {
    const auto& [camera, pane] = inputs.view;
    const Illumination& light = inputs.light;
    const Flow flow = inputs.flow();
    Glazing glazing{camera.raster, camera.pose.rotation, pane, light.tint, light.room, nullptr};
    if (light.room_view) {
        glazing.room_detail =
            room_detail_.get({*light.room_view, camera, inputs.flow(&CameraMotion::Instant::room)});
        // Rims see too much of the room for detail, so only the flat inner face mirrors it.
        layers.room_detail = glazing.room_detail.get();
        layers.inner_reflectance =
            inner_reflectance_.get({camera.raster, camera.pose.rotation, pane}).get();
    }
    layers.clear = clear_.get({view_.of(light.outside, camera, flow), glazing}).get();

    layers.limits_shadows = !light.outside.wide_gamut();

    const Fog& fog = inputs.surface.fog;
    if (!fog.present()) return hash_of(clear_.version());
    layers.fogged = fogged_
                        .get({light.outside.seen_by(camera.pose.rotation), fog.scattering(),
                              camera.background_blur(), flow, glazing})
                        .get();
    fog_.update(inputs);
    layers.fog = &fog_;
    return hash_of(clear_.version(), fogged_.version());
}

void FastTracer::prepare(const FrameInputs& inputs) {
    Layers unused{water_};
    update_backdrop(inputs, unused);
    water_.prepare(inputs);
}

void FastTracer::trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) {
    const Camera& camera = inputs.view.camera;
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
            if (!inputs.needs_tile(column, row)) continue;
            const uint64_t hash =
                mix(key + water_.tile_hash(column * tile_size, row * tile_size),
                    fog.present() ? fog_.tile_hash(column * tile_size, row * tile_size) : 0);
            if (std::exchange(frame.tile_hashes[tile], hash) != hash) changed.push_back(column);
        }
        compose(layers, row, changed, frame.colour, passes);
    });
}

}  // namespace rainshot
