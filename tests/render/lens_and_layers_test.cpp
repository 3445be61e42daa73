#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "base/image/transfer.h"
#include "light/environment/highlights.h"
#include "light/optics/ior.h"
#include "render/stage.h"

namespace rainshot {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// As a display shows them.
double psnr(const Image& a, const Image& b) {
    const auto shown = [](const Plane& plane) -> Eigen::ArrayXXf {
        return values_of(plane).min(1).max(0).unaryExpr(&srgb_encode);
    };
    double error = 0;
    for (int c = 0; c < 3; ++c) error += (shown(a[c]) - shown(b[c])).square().mean() / 3;
    return -10 * std::log10(error);
}

Eigen::ArrayXXf pass_of(const Frame& frame, Pass pass, int channel = 0) {
    return values_of(std::ranges::find(frame.passes, pass, &PassImage::pass)->planes.at(channel));
}

/// One small lamp in the dark, this far right and up in the frame's pixels, over a dry pane.
Stage lamp_stage(int right = 0, int up = 0, int scale = 1) {
    Stage stage{.width = 96 * scale, .height = 72 * scale};
    const auto lamp = [&](int x, int y) {
        return Rgb::Constant(std::abs(x + 0.5 - 48 * scale - right) < 2 &&
                                     std::abs(y + 0.5 - 36 * scale + up) < 2
                                 ? 20
                                 : 0);
    };
    stage.background = panorama(painted(stage.width, stage.height, lamp), 3);
    stage.thickness = 0;
    return stage;
}

/// The width and height of the bokeh, at half its brightness.
Vec2 bokeh_size(const Frame& frame) {
    const Eigen::ArrayXXf light = values_of(frame.colour[0]);
    const Eigen::ArrayXXd lit = (light > light.maxCoeff() / 2).cast<double>();
    return {lit.colwise().sum().maxCoeff(), lit.rowwise().sum().maxCoeff()};
}

Stage night_stage() {
    Stage stage = wet_stage();
    const auto lamps = [](int x, int y) {
        const bool lit = (x * 7 + y * 13) % 97 == 0 && (x + y) % 3 == 0;
        return lit ? Rgb(12, 7, 3) : Rgb(0.01, 0.015, 0.03);
    };
    stage.background = panorama(painted(1440, 720, lamps), 4);
    stage.samples = 512;  // Lamps make the reference noisy.
    return stage;
}

TEST(Lens, AFocusPullMatchesTheReferenceByDayAndByNight) {
    for (Stage stage : {wet_stage(), night_stage()}) {
        for (const double focus : {150.0_mm, 230.0_mm, 400.0_mm, 1.0, infinity}) {
            stage.lens.focus = focus;
            const Image fast = stage.render(Quality::final).colour;
            EXPECT_GT(psnr(fast, stage.render(Quality::reference).colour), 30) << focus;
        }
    }
}

TEST(Lens, NothingPopsAsFocusLeavesTheDrops) {
    Stage stage = wet_stage();
    stage.fog.amount = 0.5;
    stage.lens.f_stop = 2.0;
    const Camera camera(stage.lens, 1, stage.width, stage.height, stage.thickness);
    // Either side of the radii at which the blur starts, and at which its layer is halved.
    for (const double radius : {0.5, 12.0, 24.0}) {
        const auto with_blur = [&](double pixels) {
            stage.lens.focus =
                camera.aperture_radius / (camera.cone() - pixels * camera.raster.step);
            return stage.render(Quality::final).colour;
        };
        // 45 dB is a level and a half of 8 bits.
        EXPECT_GT(psnr(with_blur(radius - 0.01), with_blur(radius + 0.01)), 45) << radius;
    }
}

TEST(Lens, DropsCastSharpShadowsInABokehDisc) {
    Stage stage = lamp_stage();
    stage.lens.f_stop = 3.0;
    stage.lens.focus = 300.0_mm;
    stage.water.drops = {cap_at(1, {0, 0}, 2.0_mm)};
    const Eigen::ArrayXXf light = values_of(stage.render(Quality::final).colour[0]);
    // The blurred layer alone would cover 1 - (2 / 2.8)^2 less, and leave half of the light.
    EXPECT_LT(light(48, 36), 0.25 * light(48 + 16, 36));
}

TEST(Lens, BlurSetsTheDiscDirectlyDownToSharp) {
    Stage stage = lamp_stage();
    stage.lens.blur = 0.5;
    EXPECT_NEAR(bokeh_size(stage.render(Quality::final)).x(), 48, 1);
    stage.lens.blur = 0.0;
    EXPECT_NEAR(bokeh_size(stage.render(Quality::final)).x(), 4, 1e-3);
}

TEST(Lens, AnAnamorphicSqueezeNarrowsTheBokeh) {
    Stage stage = lamp_stage();
    stage.lens.blur = 0.5;
    stage.lens.squeeze = 2.0;
    const Vec2 size = bokeh_size(stage.render(Quality::final));
    EXPECT_NEAR(size.x(), 24, 1);
    EXPECT_NEAR(size.y(), 48, 1);
}

TEST(Lens, CatsEyeNarrowsBokehTowardsTheEdgeOfTheFrameOnly) {
    for (const int right : {0, 300}) {
        Stage stage = lamp_stage(right, 0, 8);
        stage.lens.blur = 48.0 / stage.width;
        stage.lens.cats_eye = 1.0;
        // The barrel's two ends are 1.4 x the square of the field apart, and the corner is 480
        // pixels out.
        EXPECT_NEAR(bokeh_size(stage.render(Quality::final)).x(),
                    48 * (1 - 0.7 * square(right / 480.0)), 1.5)
            << right;
    }
}

TEST(Lens, BladesHaveTheSameShapeInBothTracersOnEitherSideOfFocus) {
    Stage stage = lamp_stage(10, 5);
    stage.lens.blades = 3;
    stage.lens.blade_rotation = 20.0_deg;
    stage.lens.cats_eye = 0.5;
    stage.lens.f_stop = 4.0;
    stage.samples = 2048;
    // The triangle turned half round scores under 20 dB.
    EXPECT_GT(psnr(stage.render(Quality::final).colour, stage.render(Quality::reference).colour),
              30);
    stage.water.drops = {cap_at(1, {0, 0}, 1.0_mm)};
    stage.samples = 256;
    for (const double focus : {140.0_mm, 350.0_mm}) {
        stage.lens.focus = focus;
        const Eigen::ArrayXXf exact = mask_of(stage.render(Quality::reference));
        EXPECT_LT((mask_of(stage.render(Quality::final)) - exact).abs().sum() / exact.sum(), 0.25)
            << focus;
    }
}

TEST(Lens, BloomMovesLightWithoutAddingAny) {
    Stage stage = lamp_stage();
    stage.lens.blur = 0.0;
    const Eigen::ArrayXXf plain = values_of(stage.render(Quality::final).colour[0]);
    stage.lens.bloom = 0.3;
    stage.lens.bloom_radius = 0.07;
    const Eigen::ArrayXXf bloomed = values_of(stage.render(Quality::final).colour[0]);
    EXPECT_GT(bloomed(58, 36), 0.001);
    EXPECT_NEAR(bloomed.sum() / plain.sum(), 1, 0.01);
}

TEST(Glass, TintRoomAndDispersionMatchTheReference) {
    Stage stage = wet_stage();
    const Image plain = stage.render(Quality::final).colour;
    const Camera camera(stage.lens, 1, stage.width, stage.height, stage.thickness);
    stage.room_view = Environment(daylight(), {}, 1, camera.raster).mirrored();
    stage.room = stage.room_view->mean();
    stage.tint = {0.9, 0.6, 0.4};
    stage.dispersion = 8;
    const Image fast = stage.render(Quality::final).colour;
    EXPECT_GT(psnr(fast, stage.render(Quality::reference).colour), 30);
    EXPECT_LT(psnr(fast, plain), 25);
}

TEST(Glass, MirrorsTheRoomLeftForRight) {
    Stage stage;
    const Camera camera(stage.lens, 1, stage.width, stage.height, stage.thickness);
    stage.room_view = Environment(daylight(), {}, 1, camera.raster).mirrored();
    stage.room = stage.room_view->mean();
    stage.background = panorama(Image(64, 32), 2);
    const Eigen::ArrayXXf red = values_of(stage.render(Quality::final).colour[0]);
    EXPECT_GT(red(5, 36), 1.3 * red(90, 36));
    EXPECT_NEAR(red.middleRows(47, 2).mean(), 0.0817 * 0.6, 0.001);
}

TEST(Glass, WaterBendsBlueLightMost) {
    EXPECT_NEAR(water_ior_at(486.1), 1.33749, 2e-5);
    EXPECT_NEAR(water_ior_at(589.3), 1.33335, 2e-5);
    EXPECT_NEAR(water_ior_at(656.3), 1.33151, 2e-5);
    Stage stage;
    stage.background =
        panorama(painted(360, 180, [](int x, int /*y*/) { return Rgb::Constant(x); }), 5);
    stage.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 45.0_deg)};
    stage.dispersion = 5;
    const Image image = stage.render(Quality::final).colour;
    EXPECT_LT(image[2].at(62, 36), image[0].at(62, 36) - 0.5);
}

TEST(Highlights, SmallLampsAreRestoredInTheirColourAndAWhiteSkyIsNot) {
    Image image = painted(600, 300, [](int x, int y) {
        if (y < 100) return Rgb(1, 1, 1);
        const double distance = Vec2(x - 300, y - 220).norm();
        return distance < 1.2 ? Rgb(1, 1, 1) : Rgb(Rgb(0.5, 0.2, 0.05) * (distance < 4 ? 1 : 0.02));
    });
    restore_highlights(image, 5);
    EXPECT_EQ(image[0].at(300, 40), 1);
    EXPECT_GT(image[0].at(300, 220), 16);
    EXPECT_GT(image[0].at(300, 220), 1.5 * image[2].at(300, 220));
}

TEST(Layers, RebuildThePicture) {
    Stage stage = night_stage();
    stage.passes = {Pass::water, Pass::dry, Pass::bloom};
    stage.fog.amount = 0.4;
    stage.lens.bloom = 0.1;
    stage.samples = 8;
    for (const Quality quality : {Quality::final, Quality::reference}) {
        for (const double focus : {199.0_mm, 300.0_mm}) {
            stage.lens.focus = focus;
            const Frame frame = stage.render(quality);
            EXPECT_GT(pass_of(frame, Pass::water, 3).mean(), 0.1);
            for (int c = 0; c < 3; ++c) {
                const Eigen::ArrayXXf rebuilt =
                    pass_of(frame, Pass::water, c) + pass_of(frame, Pass::bloom, c) +
                    (1 - pass_of(frame, Pass::water, 3)) * pass_of(frame, Pass::dry, c);
                EXPECT_LT((rebuilt - values_of(frame.colour[c])).abs().maxCoeff(), 1e-5);
            }
        }
    }
}

TEST(Layers, GeometryIsThatOfTheCap) {
    Stage stage;
    stage.passes = {Pass::normal, Pass::height, Pass::motion};
    stage.width = stage.height = 97;
    stage.thickness = 0;
    stage.water.drops = {cap_at(1, {0, 0}, 6.0_mm, 60.0_deg)};
    stage.water.drops[0].velocity = {0, -48.0_mm};
    const Frame frame = stage.render(Quality::draft);
    const double pixel = 24.0 / 97;
    EXPECT_NEAR(pass_of(frame, Pass::height)(48, 48), 6 * std::tan(30.0_deg), 1e-3);
    // The ray leans outwards by 1% on its way to the surface.
    EXPECT_NEAR(pass_of(frame, Pass::normal, 1)(48, 38), 10 * pixel / (6 / std::sin(60.0_deg)),
                0.01);
    EXPECT_NEAR(pass_of(frame, Pass::motion, 1)(48, 48), -2 / pixel, 1e-3);
    EXPECT_EQ(pass_of(frame, Pass::normal, 2)(2, 2), 1);
    EXPECT_EQ(pass_of(frame, Pass::motion, 1)(2, 2), 0);
}

TEST(Layers, TheStMapRefractsThePlateAgain) {
    Stage stage;
    stage.lens = {.focal_length = 30.0_mm, .distance = 30.0_mm, .blur = 0.0};
    stage.background =
        panorama(painted(96, 72, [](int x, int y) { return Rgb(x / 96.0, y / 72.0, 0.5); }), 6);
    stage.water.drops = {cap_at(1, {2.0_mm, 1.0_mm}, 8.0_mm, 35.0_deg)};
    stage.passes = {Pass::sharp, Pass::stmap};
    const Frame frame = stage.render(Quality::final);
    const Eigen::ArrayXXf s = pass_of(frame, Pass::stmap, 0);
    const Eigen::ArrayXXf t = pass_of(frame, Pass::stmap, 1);
    const Eigen::ArrayXXf share = pass_of(frame, Pass::stmap, 2);
    Image rebuilt(96, 72);
    for (int c = 0; c < 3; ++c) {
        const Eigen::ArrayXXf sharp = pass_of(frame, Pass::sharp, c);
        for (int y = 0; y < 72; ++y) {
            for (int x = 0; x < 96; ++x) {
                rebuilt[c].at(x, y) = share(x, y) * sharp(static_cast<int>(s(x, y) * 96),
                                                          static_cast<int>((1 - t(x, y)) * 72));
            }
        }
    }
    // Only the drop's edge, where one ray cannot stand for a pixel, differs by much.
    EXPECT_GT(psnr(rebuilt, frame.colour), 38);
    EXPECT_LT(s(70, 33) - s(36, 33), 0.3 * (70 - 36) / 96);  // So close, the drop magnifies.
}

}  // namespace
}  // namespace rainshot
