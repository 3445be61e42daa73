#include "job/pipeline/background_source.h"

#include <algorithm>
#include <cmath>

#include "job/pipeline/scene_source.h"

namespace rainshot {
namespace {

/// In steps of two, so that a still scene is seldom traced again while the lens changes.
double rounded_down(double size) {
    return std::exp2(std::floor(std::log2(size)));
}

/// The frame's view and all that the lens blurs into it, at 10 to 20 texels to the blur's radius.
Raster plate_raster(const Camera& camera) {
    constexpr int fewest_texels = 10;
    const double blur = camera.background_blur() / camera.raster.step;
    return camera.raster.coarser(rounded_down(std::max(blur / fewest_texels, 1.0)),
                                 2 * fewest_texels + 4);
}

/// Only water and fog look beyond the plate, and each ray through water stands for the lens's
/// whole cone. The step is in radians.
Raster surround_raster(const PaneView& view) {
    const auto rows = static_cast<int>(rounded_down(std::clamp(2 * pi / view.cone(), 64.0, 512.0)));
    return {2 * rows, rows, pi / rows};
}

}  // namespace

Environment BackgroundSource::panorama(Shared<Texture> texture, double frame,
                                       const Raster& raster) const {
    BackgroundSettings around = shot_.background;
    around.projection = Projection::equirect;
    return {std::move(texture), around, frame, raster};
}

Environment BackgroundSource::filmed(int frame, const Raster& raster) {
    const Environment environment(
        caches_.background.get({{assets_.background, frame}, shot_.background.highlight_stops}),
        shot_.background, frame, raster);
    if (!assets_.surround) return environment;
    return environment.surrounded_by(
        panorama(caches_.surround.get({{assets_.surround, frame}}), frame, raster));
}

Environment BackgroundSource::traced(int frame, const PaneView& view, const Raster& raster,
                                     Cache<SceneTexture>& cache) {
    const SceneAsset& scene = assets_.scene;
    const int shown = scene.tracer->animated() ? frame : 1;
    const SceneSampling sampling = scene_sampling(shot_.render, request_.quality);
    const auto& plate = cache.get({scene, shown, raster, SceneProjection::perspective, sampling});
    const auto& surround = caches_.at(request_.quality)
                               .surround.get({scene, shown, surround_raster(view),
                                              SceneProjection::equirect, sampling});
    BackgroundSettings ahead = shot_.background;
    ahead.projection = Projection::plate;
    return Environment(plate, ahead, frame, raster)
        .surrounded_by(panorama(surround, frame, raster));
}

Illumination BackgroundSource::at(int frame) {
    const PaneView view = shot_.view_at(frame);
    const Raster& raster = view.camera.raster;
    const double exposure = std::exp2(shot_.camera.exposure.at(frame));
    Reuse::OfQuality& scene_caches = caches_.at(request_.quality);
    const Environment outside =
        assets_.scene.tracer ? traced(frame, view, plate_raster(view.camera), scene_caches.plate)
                             : filmed(frame, raster);
    Illumination light{.outside = outside.brightened(exposure),
                       .room = colour_at(shot_.room.colour, frame) * exposure,
                       .tint = colour_at(shot_.glazing.tint, frame)};
    // The picture never sees this finer trace, so asking for the pass cannot change it.
    if (assets_.scene.tracer && std::ranges::count(request_.passes, Pass::sharp) > 0)
        light.detailed =
            traced(frame, view, raster, scene_caches.detailed_plate).brightened(exposure);
    if (assets_.room) {
        const BackgroundSettings behind{.projection = Projection::equirect,
                                        .exposure = shot_.room.exposure,
                                        .pan = shot_.room.pan};
        light.room_view =
            Environment(caches_.room.get({{assets_.room, frame}}), behind, frame, raster)
                .mirrored()
                .brightened(exposure);
        light.room += light.room_view->mean();
    }
    return light;
}

}  // namespace rainshot
