#include "pipeline/scenery.h"

#include <cmath>

#include "media/picture.h"
#include "world/highlights.h"

namespace rainshot {
namespace {

std::shared_ptr<const Texture> panorama_in(const std::filesystem::path& file) {
    if (file.empty()) return nullptr;
    return std::make_shared<const Texture>(read_picture(file), hash_value(file));
}

}  // namespace

Scenery::Scenery(const Shot& shot)
    : shot_(shot),
      surround_(panorama_in(shot.background.surround)),
      room_(panorama_in(shot.room.image)) {}

Scenery::Light Scenery::at(int frame) {
    const uint64_t identity = shot_.footage->identity(frame);
    const auto& background = background_.get(identity, [&] {
        Picture picture = shot_.footage->picture(frame);
        const double stops = shot_.background.highlight_stops;
        if (stops > 0 && !picture.hdr) restore_highlights(picture.image, stops);
        return std::make_shared<const Texture>(std::move(picture), identity);
    });

    const Raster raster = shot_.camera_at(frame).raster;
    const double exposure = std::exp2(shot_.camera.exposure.at(frame));
    World outside(background, shot_.background, frame, raster);
    if (surround_) {
        BackgroundSettings around = shot_.background;
        around.projection = Projection::equirect;
        outside = outside.surrounded_by(World(surround_, around, frame, raster));
    }
    Light light{outside.brightened(exposure), colour_at(shot_.room.colour, frame) * exposure};
    if (room_) {
        const BackgroundSettings behind{.projection = Projection::equirect,
                                        .exposure = shot_.room.exposure,
                                        .pan = shot_.room.pan};
        light.room_view = World(room_, behind, frame, raster).mirrored().brightened(exposure);
        light.room += light.room_view->mean();
    }
    return light;
}

}  // namespace rainshot
