#include "job/pipeline/background_source.h"

#include <algorithm>
#include <cmath>

#include "base/core/file_signature.h"
#include "base/params/writer.h"
#include "io/stills/picture.h"
#include "job/pipeline/scene_source.h"
#include "light/environment/highlights.h"

namespace rainshot {
namespace {

std::shared_ptr<const Texture> panorama_in(const std::filesystem::path& file,
                                           Reuse::TextureCache& memo) {
    if (file.empty()) return nullptr;
    const uint64_t identity = file_signature(file);
    return memo.get(identity,
                    [&] { return std::make_shared<const Texture>(read_picture(file), identity); });
}

uint64_t background_key(const Shot& shot) {
    if (!shot.open_scene)
        return hash_of(shot.background.highlight_stops, file_signature(shot.color.config));
    SceneKeys scene = shot.scene;
    return hash_of(
        std::hash<std::string>()(yaml_of([&](Schema& schema) { describe(schema, scene); })),
        shot.open_scene->stamp, shot.render.samples.value_or(0));
}

/// In steps of two, so that a still scene is seldom traced again while the lens changes.
double rounded_down(double size) {
    return std::exp2(std::floor(std::log2(size)));
}

/// The frame's view and all that the lens blurs into it, at 10 to 20 texels to the blur's radius.
Raster plate_raster(const Camera& camera, bool sharp) {
    constexpr int fewest_texels = 10;
    const double blur = camera.background_blur() / camera.raster.step;
    const double factor = rounded_down(std::max(blur / fewest_texels, 1.0));
    const int margin = 2 * fewest_texels + 4;
    if (!sharp) return camera.raster.coarser(factor, margin);
    return camera.raster.coarser(1.0, static_cast<int>(std::min(margin * factor, 512.0)));
}

/// Only water and fog look beyond the plate, and each ray through water stands for the lens's
/// whole cone. The step is in radians.
Raster surround_raster(const Camera& camera) {
    const auto rows =
        static_cast<int>(rounded_down(std::clamp(2 * pi / camera.cone(), 64.0, 512.0)));
    return {2 * rows, rows, pi / rows};
}

}  // namespace

BackgroundSource::BackgroundSource(const Shot& shot, Quality quality, Reuse::Light& kept)
    : shot_(shot),
      sampling_(scene_sampling(shot.render, quality)),
      background_(kept.background),
      traced_(kept.at(quality)),
      key_(background_key(shot)),
      surround_(panorama_in(shot.background.surround, kept.surround)),
      room_(panorama_in(shot.room.image, kept.room)) {}

Environment BackgroundSource::panorama(std::shared_ptr<const Texture> texture, double frame,
                                       const Raster& raster) const {
    BackgroundSettings around = shot_.background;
    around.projection = Projection::equirect;
    return {std::move(texture), around, frame, raster};
}

Environment BackgroundSource::filmed(int frame, const Camera& camera) {
    const uint64_t identity = mix(key_, shot_.footage->identity(frame));
    const auto& background = background_.get(identity, [&] {
        Picture picture = shot_.footage->picture(frame);
        const double stops = shot_.background.highlight_stops;
        if (stops > 0 && !picture.hdr) restore_highlights(picture.image, stops);
        return std::make_shared<const Texture>(std::move(picture), identity);
    });
    const Environment environment(background, shot_.background, frame, camera.raster);
    return surround_ ? environment.surrounded_by(panorama(surround_, frame, camera.raster))
                     : environment;
}

std::shared_ptr<const Texture> BackgroundSource::trace(Reuse::TextureCache& memo, int frame,
                                                       const Raster& raster,
                                                       const SceneView& view) const {
    const SceneTracer& tracer = shot_.open_scene->tracer;
    const uint64_t identity =
        hash_of(key_, raster.hash(), view.projection, tracer.animated() ? frame : 1);
    return memo.get(identity, [&] {
        SceneRequest request = sampling_;
        request.frame = frame;
        request.width = raster.width;
        request.height = raster.height;
        request.view = view;
        // About a hundred rays of 16 a pixel then meet each lamp, wherever it falls among them.
        request.smallest_ball = 1.5 * raster.step;
        return std::make_shared<const Texture>(Picture{tracer.render(request), tracer.hdr()},
                                               identity);
    });
}

Environment BackgroundSource::traced(int frame, const Camera& camera) {
    const Raster raster = plate_raster(camera, std::ranges::count(shot_.passes, Pass::sharp) > 0);
    const auto plate = trace(traced_.plate, frame, raster,
                             {.field_of_view = 2 * std::atan(raster.half_extent().x())});
    const auto surround =
        trace(traced_.surround, frame, surround_raster(camera), {SceneProjection::equirect});
    BackgroundSettings ahead = shot_.background;
    ahead.projection = Projection::plate;
    return Environment(plate, ahead, frame, raster)
        .surrounded_by(panorama(surround, frame, raster));
}

BackgroundSource::Light BackgroundSource::at(int frame) {
    const Camera camera = shot_.camera_at(frame);
    const double exposure = std::exp2(shot_.camera.exposure.at(frame));
    const Environment outside = shot_.open_scene ? traced(frame, camera) : filmed(frame, camera);
    Light light{outside.brightened(exposure), colour_at(shot_.room.colour, frame) * exposure};
    if (room_) {
        const BackgroundSettings behind{.projection = Projection::equirect,
                                        .exposure = shot_.room.exposure,
                                        .pan = shot_.room.pan};
        light.room_view =
            Environment(room_, behind, frame, camera.raster).mirrored().brightened(exposure);
        light.room += light.room_view->mean();
    }
    return light;
}

}  // namespace rainshot
