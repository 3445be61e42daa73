#include "render/fog_layer.h"

#include <tbb/parallel_for.h>

#include <numeric>
#include <utility>

#include "core/random.h"
#include "render/defocus.h"
#include "render/tiles.h"

namespace rainshot {

void FogLayer::update(const Moment& moment) {
    const Camera& camera = moment.camera;
    const Fog& fog = moment.surface.fog;
    const Defocus defocus(camera);
    const Raster& raster = defocus.raster();
    const auto pane_point = [&](int x, int y) {
        return camera.pane_point(raster.slope_at(x + 0.5, y + 0.5));
    };

    const uint64_t key = hash_of(fog.hash(), raster.hash(), camera.distance, camera.thickness);
    const Plane& cover = cover_.get(key, [&] {
        Plane plane(raster.width, raster.height);
        tbb::parallel_for(0, raster.height, [&](int y) {
            for (int x = 0; x < raster.width; ++x)
                plane.at(x, y) = fog.cover(pane_point(x, y), raster.step * camera.distance);
        });
        return plane;
    });
    if (sharp_.width() != raster.width || sharp_.height() != raster.height) sharp_ = cover;

    const Tiles tiles(camera, raster, fog.lanes(),
                      [](const Lane& lane) { return lane.hull.bounds(); });
    stamps_.resize(tiles.count());
    tbb::parallel_for(0, tiles.count(), [&](int tile) {
        const uint64_t stamp = mix(key, tiles.stamp(tile, fog.lanes()));
        if (std::exchange(stamps_[tile], stamp) == stamp) return;
        const auto lanes = tiles.bins[tile];
        for (int y = tiles.top_of(tile); y < tiles.top_of(tile) + tile_size; ++y) {
            for (int x = tiles.left_of(tile); x < tiles.left_of(tile) + tile_size; ++x) {
                sharp_.at(x, y) =
                    cover.at(x, y) * (lanes.empty() ? 1 : fog.uncleared(pane_point(x, y), lanes));
            }
        }
    });

    in_focus_ = defocus.in_focus();
    if (in_focus_) return;
    const uint64_t stamp =
        std::accumulate(stamps_.begin(), stamps_.end(), camera.hash(), mix<uint64_t>);
    if (std::exchange(blurred_stamp_, stamp) == stamp) return;
    blurred_ = sharp_;
    defocus.apply({&blurred_, 1});
}

}  // namespace rainshot
