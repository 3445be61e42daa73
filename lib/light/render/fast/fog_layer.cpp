#include "light/render/fast/fog_layer.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/core/random.h"
#include "light/render/fast/defocus.h"
#include "light/render/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/fog_layer.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "light/render/tile_place-inl.h"
#include "water/surface/fog-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void fog_tile(const FogTileInputs& inputs, std::span<const ClearedTrack> tracks,
              std::span<const uint32_t> nearby, int left, int top, Plane& scattered) {
    const FogPlanes& pattern = *inputs.planes;
    const TilePlace place(inputs.projection, left, top);
    for (int first = 0; first < tile_pixels; first += lanes) {
        const int x = left + first % tile_size;
        const int y = top + first / tile_size;
        const auto at = [&](const Plane& plane) HWY_ATTR {
            return plane.empty() ? splat<V>(0) : hn::Load(Wide(), plane.row(y) + x);
        };
        const Vec3<V> point = place.centres(first);
        hn::Store(cover_of(inputs.density, at(pattern.unevenness), at(pattern.wiped)) *
                      uncleared(tracks, point.x, point.y, at(pattern.raggedness), nearby),
                  Wide(), scattered.row(y) + x);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(fog_tile);

FogPlanes FogPlanes::Inputs::make() const {
    const Raster& raster = projection.raster;
    FogPlanes planes{Plane(raster.width, raster.height), Plane(raster.width, raster.height),
                     pattern.wipe ? Plane(raster.width, raster.height) : Plane()};
    tbb::parallel_for(0, raster.height, [&](int y) {
        FogNoise noise(pattern, raster.step * projection.distance);
        for (int x = 0; x < raster.width; ++x) {
            const Vec2 point = projection.pane_point(raster.slope_at(x + 0.5, y + 0.5));
            planes.unevenness.at(x, y) = noise.unevenness(point);
            planes.raggedness.at(x, y) = noise.raggedness(point);
            if (pattern.wipe) planes.wiped.at(x, y) = pattern.wiped(point);
        }
    });
    return planes;
}

Plane FogLayer::Defocused::make() const {
    Plane blurred;
    blur->apply({sharp, 1}, {&blurred, 1});
    return blurred;
}

void FogLayer::update(const PaneView& view, const Fog& fog) {
    const Raster raster = pane_raster(view);
    const PaneProjection projection = view.projection(raster);
    const FogTileInputs inputs{planes_.get({fog.pattern(), projection}), projection, fog.density()};
    tile_inputs_.update(inputs);
    if (sharp_.width() != raster.width || sharp_.height() != raster.height)
        sharp_ = Plane::unfilled(raster.width, raster.height);

    const Tiles tiles(projection, fog.tracks(),
                      [](const ClearedTrack& track) { return track.hull.bounds(); });
    tile_hashes_.resize(tiles.count());
    tbb::parallel_for(0, tiles.count(), [&](int tile) {
        const uint64_t hash = hash_of(tile_inputs_.version(), tiles.tile_hashes[tile]);
        if (std::exchange(tile_hashes_[tile], hash) == hash) return;
        HWY_DYNAMIC_DISPATCH(fog_tile)
        (inputs, fog.tracks(), tiles.bins[tile], tiles.left_of(tile), tiles.top_of(tile), sharp_);
    });

    blurred_ = nullptr;
    if (pane_in_focus(view)) return;
    const Camera& camera = view.camera;
    const auto& blur = blur_.get({camera.raster, raster, camera.aperture, view.defocus()});
    blurred_ = defocused_.get({&sharp_, tile_hashes_, blur}).get();
}

}  // namespace rainshot
#endif
