#include "job/pipeline/textures.h"

#include <cmath>

#include "light/environment/highlights.h"

namespace rainshot {

Texture PictureTexture::make() const {
    Picture picture = source.read();
    if (const double stops = highlight_stops.value_or(0); stops > 0 && !picture.hdr)
        restore_highlights(picture.image, stops);
    atmosphere.apply(picture);
    return Texture(std::move(picture));
}

Texture SceneTexture::make() const {
    const SceneRequest request{
        .frame = static_cast<double>(frame),
        .width = raster.width,
        .height = raster.height,
        .samples = sampling.samples,
        .adaptive = sampling.adaptive,
        .view = SceneView{projection, 2 * std::atan(raster.half_extent().x()), rotation},
        // About a hundred rays of 16 a pixel then meet each lamp, wherever it falls among them.
        .smallest_ball = 1.5 * raster.step};
    Picture picture{.image = scene.tracer->render(request),
                    .hdr = scene.tracer->hdr(),
                    .panorama = projection == SceneProjection::equirect};
    atmosphere.apply(picture);
    return Texture(std::move(picture));
}

}  // namespace rainshot
