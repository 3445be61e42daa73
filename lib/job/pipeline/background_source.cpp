#include "job/pipeline/background_source.h"

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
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

Framing BackgroundSource::framing(FrameTime time) const {
    const Camera camera = shot_.view_at(time).camera;
    const double lean = shot_.background.level ? pi / 2 - shot_.water.pane.tilt.at(time) : 0;
    return {camera.raster, camera.pose.rotation, shot_.first_view().camera.pose.rotation,
            rotation_by(0, lean)};
}

Atmosphere BackgroundSource::atmosphere(int frame) const {
    const WeatherSettings& weather = shot_.weather;
    return {weather.overcast.at(frame),
            weather.haze.at(frame) * rain_extinction(shot_.water.rain.rate.at(frame)),
            weather.distance, nullptr,
            flash_at(weather, frame, shot_.clock(), shot_.seed, shot_.loop_interval())};
}

Environment BackgroundSource::panorama(Shared<Texture> texture, FrameTime time) const {
    BackgroundSettings around = shot_.background;
    around.projection = Projection::equirect;
    return {std::move(texture), around, time, framing(time)};
}

const RoomPicture::Parts& BackgroundSource::room_picture(int frame) {
    const FittedWindow& window = *shot_.fitted_window;
    GlassCoverage glass{window.corners_at(frame), static_cast<int>(window.plate_size.x()),
                        static_cast<int>(window.plate_size.y())};
    if (assets_.window_matte) glass.shape = SourceFrame{assets_.window_matte, frame};
    const CameraSettings& camera = shot_.camera;
    const bool replaced = assets_.outside || shot_.fog.amount.lowest() > 0 ||
                          shot_.weather.overcast.lowest() > 0 || shot_.weather.haze.lowest() > 0 ||
                          (camera.blur ? camera.blur->lowest() > 0 : !camera.focus);
    return *caches_.room_picture.get(
        {{assets_.background, frame}, caches_.glass.get(glass), replaced});
}

std::optional<RoomInFrame> BackgroundSource::room_in_frame(int frame) {
    if (!shot_.fitted_window) return std::nullopt;
    const auto [width, height] = shot_.resolution;
    const Shared<RoomPlate> plate =
        *caches_.at(request_.quality).room.get({room_picture(frame).room, width, height});
    const double scale =
        Vec2(width, height).cwiseQuotient(shot_.fitted_window->plate_size).maxCoeff();
    const auto [first, last] = assets_.background->span();
    return RoomInFrame{plate,
                       shot_.window.softness ? *shot_.window.softness * scale : plate->softness,
                       hash_of(shot_.seed, first == last ? 0 : frame), !assets_.outside};
}

Shared<Texture> BackgroundSource::picture(int frame) {
    Shared<PictureSource> source = assets_.background;
    if (shot_.fitted_window) source = assets_.outside ? assets_.outside : room_picture(frame).view;
    Atmosphere air = atmosphere(frame);
    if (assets_.depth && air.extinction > 0)
        air.depth = caches_.depth.get({{assets_.depth, frame}});
    return caches_.background.get({{source, frame}, shot_.background.highlight_stops, air});
}

Environment BackgroundSource::filmed(FrameTime time) {
    const auto frame = static_cast<int>(time.frame);
    Environment environment(picture(frame), shot_.background, time, framing(time));
    if (!assets_.surround) return environment;
    return environment.surrounded_by(
        panorama(caches_.surround.get({{assets_.surround, frame}, {}, atmosphere(frame)}), time));
}

void BackgroundSource::infer_light(int frame, Illumination& light) {
    const BackgroundSettings& settings = shot_.background;
    const bool recovers_lamps = !settings.highlight_stops && !light.outside.hdr();
    if (!recovers_lamps && !settings.infer_surround) return;
    const InferredLight& inferred = *caches_.inferred.get({picture(frame)});
    Environment completed =
        settings.infer_surround ? light.outside.surrounded_by(inferred.surround) : light.outside;
    if (recovers_lamps) {
        completed = completed.with_lamps(inferred.all_lamps);
        light.detailed = light.outside;
        light.outside = light.outside.with_bokeh(inferred.small_lamps,
                                                 shot_.view_at(frame).camera.background_blur());
    }
    light.completed = std::move(completed);
}

/// Like a panorama, the scene is fixed to the pane, whose normal is its own camera's aim.
Environment BackgroundSource::traced(int frame, const Raster& raster, Cache<SceneTexture>& cache) {
    const SceneAsset& scene = assets_.scene;
    const PaneView view = shot_.view_at(frame);
    const Eigen::Matrix3d& rotation = view.camera.pose.rotation;
    const int shown = scene.tracer->animated() ? frame : 1;
    const SceneSampling sampling = scene_sampling(shot_.render, request_.quality);
    const auto& plate = cache.get({scene, shown, raster, SceneProjection::perspective, sampling,
                                   framing(frame).to_world * rotation, atmosphere(frame)});
    const auto& surround =
        caches_.at(request_.quality)
            .surround.get({scene, shown, surround_raster(view), SceneProjection::equirect, sampling,
                           Eigen::Matrix3d::Identity(), atmosphere(frame)});
    const BackgroundSettings ahead{.projection = Projection::plate,
                                   .exposure = shot_.background.exposure};
    return Environment(plate, ahead, frame, {raster, rotation})
        .surrounded_by(panorama(surround, frame));
}

Environment BackgroundSource::room(FrameTime time) {
    const BackgroundSettings behind{
        .projection = Projection::equirect, .exposure = shot_.room.exposure, .pan = shot_.room.pan};
    return Environment(caches_.room.get({{assets_.room, static_cast<int>(time.frame)}}), behind,
                       time, framing(time))
        .mirrored();
}

std::optional<CameraMotion> BackgroundSource::motion(int frame) {
    const double shutter = shot_.exposed_at(frame);
    // The motion pass needs an interval even when the shutter has none.
    const double interval = std::max(shutter, 0.1);
    const auto instant = [&](FrameTime time) {
        CameraMotion::Instant then{shot_.view_at(time).projection()};
        if (assets_.background) then.outside = filmed(time).turn_to(filmed(frame));
        if (assets_.room) then.room = room(time).turn_to(room(frame));
        return then;
    };
    const CameraMotion motion{instant({static_cast<double>(frame), -interval / 2}),
                              instant({static_cast<double>(frame), interval / 2}), interval,
                              shutter / interval};
    return motion.before == motion.after ? std::nullopt : std::optional(motion);
}

/// Whether the world outside is likely to differ in the next frame. That is judged by the shot
/// alone, so that a frame is the same whichever others are rendered.
bool BackgroundSource::view_changes(int frame) const {
    const auto moves = [](const Shared<PictureSource>& source) {
        return source && source->span()[0] != source->span()[1];
    };
    const BackgroundSettings& view = shot_.background;
    const bool tracked =
        shot_.fitted_window && std::ranges::any_of(shot_.fitted_window->corners, &Curve::varies);
    return moves(assets_.background) || moves(assets_.outside) || moves(assets_.window_matte) ||
           tracked || view.pan.varies() || view.tilt.varies() ||
           atmosphere(frame).flash.strength > 0;
}

BackgroundSource::Light BackgroundSource::at(int frame) {
    const Camera camera = shot_.view_at(frame).camera;
    const double exposure = std::exp2(shot_.camera.exposure.at(frame));
    Reuse::OfQuality& scene_caches = caches_.at(request_.quality);
    const Environment outside = assets_.scene.tracer
                                    ? traced(frame, plate_raster(camera), scene_caches.plate)
                                    : filmed(frame);
    Illumination light{.outside = outside.brightened(exposure),
                       .room = colour_at(shot_.room.colour, frame) * exposure,
                       .tint = colour_at(shot_.glazing.tint, frame)};
    light.fleeting = view_changes(frame);
    if (!assets_.scene.tracer) infer_light(frame, light);
    // The picture never sees this finer trace, so asking for the pass cannot change it.
    if (assets_.scene.tracer && std::ranges::contains(request_.passes, Pass::sharp)) {
        light.detailed =
            traced(frame, camera.raster, scene_caches.detailed_plate).brightened(exposure);
    }
    if (assets_.room) {
        light.room_view = room(frame).brightened(exposure);
        light.room += light.room_view->mean();
    }
    std::optional<RoomInFrame> room_shown = room_in_frame(frame);
    if (room_shown) {
        // A room is lit by its window, and the drops' rims mirror it. The plate's own pixels are
        // not used, so that repainting the room changes no drop.
        constexpr float daylight_indoors = 0.08F;
        if (room_shown->own_view && room_shown->plate->hidden_gain != 1)
            light.completed = light.through_water().brightened(room_shown->plate->hidden_gain);
        if (light.room.isZero(0)) {
            light.room =
                Rgb(daylight_indoors * light.through_water().seen_by(camera.pose.rotation).mean());
        }
    }
    return {std::move(light), motion(frame), std::move(room_shown)};
}

}  // namespace rainshot
