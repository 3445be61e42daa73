#include "light/render/fast/fog_layer.h"

#include <tbb/parallel_for.h>

#include <numeric>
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

void fog_tile(const FrameInputs& inputs, const Raster& raster, const FogLayer::Pattern& pattern,
              std::span<const uint32_t> nearby, int left, int top, Plane& scattered) {
    const Fog& fog = inputs.surface.fog;
    const TilePlace place(inputs.camera, raster, left, top);
    for (int first = 0; first < tile_pixels; first += lanes) {
        const int x = left + first % tile_size;
        const int y = top + first / tile_size;
        const auto at = [&](const Plane& plane) HWY_ATTR {
            return plane.empty() ? splat<V>(0) : hn::Load(Wide(), plane.row(y) + x);
        };
        const Vec3<V> point = place.centres(first);
        hn::Store(cover_of(fog, at(pattern.unevenness), at(pattern.wiped)) *
                      uncleared(fog, point.x, point.y, at(pattern.raggedness), nearby),
                  Wide(), scattered.row(y) + x);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(fog_tile);

namespace {

FogLayer::Pattern pattern_of(const Fog& fog, const Camera& camera, const Raster& raster) {
    FogLayer::Pattern pattern{Plane(raster.width, raster.height),
                              Plane(raster.width, raster.height),
                              fog.has_wipe() ? Plane(raster.width, raster.height) : Plane()};
    tbb::parallel_for(0, raster.height, [&](int y) {
        Fog::Texture texture(fog, raster.step * camera.distance);
        for (int x = 0; x < raster.width; ++x) {
            const Vec2 point = camera.pane_point(raster.slope_at(x + 0.5, y + 0.5));
            pattern.unevenness.at(x, y) = texture.unevenness(point);
            pattern.raggedness.at(x, y) = texture.raggedness(point);
            if (fog.has_wipe()) pattern.wiped.at(x, y) = fog.wiped(point);
        }
    });
    return pattern;
}

}  // namespace

void FogLayer::update(const FrameInputs& inputs) {
    const Camera& camera = inputs.camera;
    const Fog& fog = inputs.surface.fog;
    const Raster raster = pane_raster(camera);
    const uint64_t pattern_key =
        hash_of(fog.pattern_hash(), raster.hash(), camera.distance, camera.thickness);
    const Pattern& pattern =
        pattern_.get(pattern_key, [&] { return pattern_of(fog, camera, raster); });
    if (sharp_.width() != raster.width || sharp_.height() != raster.height)
        sharp_ = Plane::unfilled(raster.width, raster.height);

    const Tiles tiles(camera, raster, fog.lanes(),
                      [](const ClearedTrack& lane) { return lane.hull.bounds(); });
    const uint64_t key = hash_of(pattern_key, fog.amount(), fog.wipe_amount());
    stamps_.resize(tiles.count());
    tbb::parallel_for(0, tiles.count(), [&](int tile) {
        const uint64_t stamp = mix(key, tiles.tile_hashes[tile]);
        if (std::exchange(stamps_[tile], stamp) == stamp) return;
        HWY_DYNAMIC_DISPATCH(fog_tile)
        (inputs, raster, pattern, tiles.bins[tile], tiles.left_of(tile), tiles.top_of(tile),
         sharp_);
    });

    in_focus_ = pane_in_focus(camera);
    if (in_focus_) return;
    const uint64_t stamp =
        std::accumulate(stamps_.begin(), stamps_.end(), camera.hash(), mix<uint64_t>);
    if (std::exchange(blurred_stamp_, stamp) == stamp) return;
    blur_.apply(camera, camera.pane_shift(), raster, {&sharp_, 1}, {&blurred_, 1});
}

}  // namespace rainshot
#endif
