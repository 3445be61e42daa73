#pragma once

#include <cmath>

#include "light/render/renderer.h"
#include "support/images.h"
#include "support/waters.h"
#include "water/surface/film.h"

namespace rainshot {

inline std::shared_ptr<const Texture> panorama(Image image) {
    const bool two_to_one = image.width() == 2 * image.height();
    return std::make_shared<Texture>(
        Picture{.image = std::move(image), .hdr = true, .panorama = two_to_one});
}

/// Redder to the right and greener upwards, with blue patches 20 degrees apart.
inline std::shared_ptr<const Texture> daylight() {
    static const auto texture = panorama(painted(360, 180, [](int x, int y) {
        return Rgb(0.6 + 0.5 * std::tanh((x - 179.5) / 12), 0.6 - 0.5 * std::tanh((y - 89.5) / 12),
                   0.6 + 0.4 * std::sin(x * pi / 10) * std::sin(y * pi / 10));
    }));
    return texture;
}

/// 24 x 18 mm of glass, at a quarter of a millimetre to the pixel.
struct Rig {
    CameraSettings lens{
        .focal_length = 50.0_mm, .sensor_width = 6.0_mm, .f_stop = 8.0, .distance = 200.0_mm};
    int width = 96;
    int height = 72;
    double thickness = 4.0_mm;
    EffectSettings effects;
    std::shared_ptr<const Texture> background = daylight();
    BackgroundSettings aim;
    Rgb room = Rgb::Zero();
    Water water;
    double shutter_time = 0;
    double roughness = 0;
    FilmSettings film;
    FogSettings fog{.amount = 0.0};
    std::optional<int> samples;
    std::optional<Environment> room_view;
    Rgb tint = Rgb::Ones();
    double dispersion = 0;
    std::vector<Pass> passes = {Pass::mask, Pass::id};

    /// Of a lens or an `aim` with keyframes round frame 1, for a shutter of 180 degrees.
    std::optional<CameraMotion> motion() const {
        const auto outside = [&](double offset) {
            return Environment(background, aim, {1, offset},
                               {view(offset).camera.raster, view(offset).camera.pose.rotation});
        };
        const auto instant = [&](double offset) {
            return CameraMotion::Instant{view(offset).projection(),
                                         outside(offset).turn_to(outside(0))};
        };
        const CameraMotion both{instant(-0.25), instant(0.25), 0.5};
        return both.before == both.after ? std::nullopt : std::optional(both);
    }
    std::unique_ptr<Renderer> renderer(Quality quality) const {
        // The reference's noise is then under 1% of a pixel of water.
        const auto count = quality == Quality::reference ? samples.value_or(192) : samples;
        return Renderer::Inputs{quality, count, passes}.make();
    }
    PaneView view(double offset = 0) const {
        const Pane pane{thickness};
        return {camera_at(lens, {1, offset}, width, height, pane), pane};
    }
    void render(Renderer& with, Frame& frame) const {
        Surface surface{.fog = Fog(fog, 1, 1, water, nullptr)};
        WaterShaper().shape(water, {.shutter_time = shutter_time, .roughness = roughness}, surface);
        const Box glass = Box::around(Vec2::Zero(), 0.1);
        Film({film, {.pane = glass}}).add_to(surface, 1, shutter_time, glass);
        const Illumination light{
            Environment(background, aim, 1, {view().camera.raster, view().camera.pose.rotation}),
            room, room_view, tint};
        with.render({view(), light, surface, dispersion, 1.0 / 24, motion()},
                    effects_at(effects, 1), frame);
    }
    Frame render(Quality quality) const {
        Frame frame;
        render(*renderer(quality), frame);
        return frame;
    }
};

inline void add_caps(Rig& rig) {
    rig.water.drops.push_back(cap_at(1, {-8.0_mm, 5.0_mm}, 3.0_mm, 45.0_deg));
    rig.water.drops.push_back(cap_at(2, {8.0_mm, 5.0_mm}, 2.5_mm, 70.0_deg));
    rig.water.drops.push_back(cap_at(3, {4.0_mm, 1.0_mm}, 0.3_mm));
}

inline void add_necks(Rig& rig) {
    rig.water.drops.push_back(necked_drop(4, {-7.0_mm, -4.0_mm}));
    rig.water.drops.push_back(rough_drop(5, {7.0_mm, -4.0_mm}));
}

inline void add_stream(Rig& rig) {
    add_runner(6, {0, -5.0_mm}, rig.water);
}

/// Streams that cross and bury each other, with more pieces in a tile than a word has bits.
inline void add_shared_track(Rig& rig) {
    for (int i = 0; i < 8; ++i)
        add_runner(20 + i, {1.5_mm + (i % 4) * 0.35_mm, -12.0_mm + i * 0.9_mm}, rig.water);
}

inline Rig wet_rig() {
    Rig rig;
    add_caps(rig);
    add_necks(rig);
    add_stream(rig);
    return rig;
}

inline Eigen::ArrayXXf mask_of(const Frame& frame) {
    return values_of(frame.passes[0].planes[0]);
}

/// In each pixel, the mean over the channels.
inline Eigen::ArrayXXf difference(const Image& a, const Image& b) {
    const auto in = [&](int c) -> Eigen::ArrayXXf {
        return (values_of(a[c]) - values_of(b[c])).abs();
    };
    return (in(0) + in(1) + in(2)) / 3;
}

inline bool identical(const Frame& a, const Frame& b) {
    return (difference(a.colour, b.colour) == 0).all() && (mask_of(a) == mask_of(b)).all() &&
           (values_of(a.passes[1].planes[0]) == values_of(b.passes[1].planes[0])).all();
}

}  // namespace rainshot
