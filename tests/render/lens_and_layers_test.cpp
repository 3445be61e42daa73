#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "light/environment/highlights.h"
#include "light/optics/ior.h"
#include "render/measures.h"
#include "render/rig.h"

namespace rainshot {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// One small lamp in the dark, this far right and up in the frame's pixels, over a dry pane.
Rig lamp_rig(int right = 0, int up = 0, int scale = 1) {
    Rig rig{.width = 96 * scale, .height = 72 * scale};
    const auto lamp = [&](int x, int y) {
        return Rgb::Constant(std::abs(x + 0.5 - 48 * scale - right) < 2 &&
                                     std::abs(y + 0.5 - 36 * scale + up) < 2
                                 ? 20
                                 : 0);
    };
    rig.background = panorama(painted(rig.width, rig.height, lamp));
    rig.thickness = 0;
    return rig;
}

/// The width and height of the bokeh, at half its brightness.
Vec2 bokeh_size(const Frame& frame) {
    const Eigen::ArrayXXf light = values_of(frame.colour[0]);
    const Eigen::ArrayXXd lit = (light > light.maxCoeff() / 2).cast<double>();
    return {lit.colwise().sum().maxCoeff(), lit.rowwise().sum().maxCoeff()};
}

Rig night_rig() {
    Rig rig = wet_rig();
    const auto lamps = [](int x, int y) {
        const bool lit = (x * 7 + y * 13) % 97 == 0 && (x + y) % 3 == 0;
        return lit ? Rgb(12, 7, 3) : Rgb(0.01, 0.015, 0.03);
    };
    rig.background = panorama(painted(1440, 720, lamps));
    rig.samples = 512;  // Lamps make the reference noisy.
    return rig;
}

TEST(Lens, AFocusPullMatchesTheReferenceByDayAndByNight) {
    for (Rig rig : {wet_rig(), night_rig()}) {
        for (const double focus : {150.0_mm, 230.0_mm, 400.0_mm, 1.0, infinity}) {
            rig.lens.focus = focus;
            const Image fast = rig.render(Quality::final).colour;
            EXPECT_GT(psnr(fast, rig.render(Quality::reference).colour), 30) << focus;
        }
    }
}

TEST(Lens, NothingPopsAsFocusLeavesTheDrops) {
    Rig rig = wet_rig();
    rig.fog.amount = 0.5;
    rig.lens.f_stop = 2.0;
    const Camera camera = rig.view().camera;
    // Either side of the radii at which the blur starts, and at which its layer is halved.
    for (const double radius : {0.5, 12.0, 24.0}) {
        const auto with_blur = [&](double pixels) {
            rig.lens.focus =
                camera.aperture_radius / (rig.view().cone() - pixels * camera.raster.step);
            return rig.render(Quality::final).colour;
        };
        // 45 dB is a level and a half of 8 bits.
        EXPECT_GT(psnr(with_blur(radius - 0.01), with_blur(radius + 0.01)), 45) << radius;
    }
}

TEST(Lens, DropsCastSharpShadowsInABokehDisc) {
    Rig rig = lamp_rig();
    rig.lens.f_stop = 3.0;
    rig.lens.focus = 300.0_mm;
    rig.water.drops = {cap_at(1, {0, 0}, 2.0_mm)};
    const Eigen::ArrayXXf light = values_of(rig.render(Quality::final).colour[0]);
    // The blurred layer alone would cover 1 - (2 / 2.8)^2 less, and leave half of the light.
    EXPECT_LT(light(48, 36), 0.25 * light(48 + 16, 36));
}

TEST(Lens, BlurSetsTheDiscDirectlyDownToSharp) {
    Rig rig = lamp_rig();
    rig.lens.blur = 0.5;
    EXPECT_NEAR(bokeh_size(rig.render(Quality::final)).x(), 48, 1);
    rig.lens.blur = 0.0;
    EXPECT_NEAR(bokeh_size(rig.render(Quality::final)).x(), 4, 1e-3);
}

TEST(Lens, AnAnamorphicSqueezeNarrowsTheBokeh) {
    Rig rig = lamp_rig();
    rig.lens.blur = 0.5;
    rig.lens.squeeze = 2.0;
    const Vec2 size = bokeh_size(rig.render(Quality::final));
    EXPECT_NEAR(size.x(), 24, 1);
    EXPECT_NEAR(size.y(), 48, 1);
}

TEST(Lens, CatsEyeNarrowsBokehTowardsTheEdgeOfTheFrameOnly) {
    for (const int right : {0, 300}) {
        Rig rig = lamp_rig(right, 0, 8);
        rig.lens.blur = 48.0 / rig.width;
        rig.lens.cats_eye = 1.0;
        // The barrel's two ends are 1.4 x the square of the field apart, and the corner is 480
        // pixels out.
        EXPECT_NEAR(bokeh_size(rig.render(Quality::final)).x(),
                    48 * (1 - 0.7 * square(right / 480.0)), 1.5)
            << right;
    }
}

TEST(Lens, BladesHaveTheSameShapeInBothTracersOnEitherSideOfFocus) {
    Rig rig = lamp_rig(10, 5);
    rig.lens.blades = 3;
    rig.lens.blade_rotation = 20.0_deg;
    rig.lens.cats_eye = 0.5;
    rig.lens.f_stop = 4.0;
    rig.samples = 2048;
    // The triangle turned half round scores under 20 dB.
    EXPECT_GT(psnr(rig.render(Quality::final).colour, rig.render(Quality::reference).colour), 30);
    rig.water.drops = {cap_at(1, {0, 0}, 1.0_mm)};
    rig.samples = 256;
    for (const double focus : {140.0_mm, 350.0_mm}) {
        rig.lens.focus = focus;
        const Eigen::ArrayXXf exact = mask_of(rig.render(Quality::reference));
        EXPECT_LT((mask_of(rig.render(Quality::final)) - exact).abs().sum() / exact.sum(), 0.25)
            << focus;
    }
}

TEST(Lens, BloomMovesLightWithoutAddingAny) {
    Rig rig = lamp_rig();
    rig.lens.blur = 0.0;
    const Eigen::ArrayXXf plain = values_of(rig.render(Quality::final).colour[0]);
    rig.effects.bloom = 0.3;
    rig.effects.bloom_radius = 0.07;
    const Eigen::ArrayXXf bloomed = values_of(rig.render(Quality::final).colour[0]);
    EXPECT_GT(bloomed(58, 36), 0.001);
    EXPECT_NEAR(bloomed.sum() / plain.sum(), 1, 0.01);
}

TEST(Glass, TintRoomAndDispersionMatchTheReference) {
    Rig rig = wet_rig();
    const Image plain = rig.render(Quality::final).colour;
    const Camera camera = rig.view().camera;
    rig.room_view = Environment(daylight(), {}, 1, {camera.raster}).mirrored();
    rig.room = rig.room_view->mean();
    rig.tint = {0.9, 0.6, 0.4};
    rig.dispersion = 8;
    const Image fast = rig.render(Quality::final).colour;
    EXPECT_GT(psnr(fast, rig.render(Quality::reference).colour), 30);
    EXPECT_LT(psnr(fast, plain), 25);
}

TEST(Glass, CarriesColoursOutsideRec709ThroughBlurWaterAndFog) {
    Rig rig = wet_rig();
    rig.fog.amount = 0.3;
    rig.effects.bloom = 0.1;
    rig.samples = 8;
    rig.background =
        panorama(painted(64, 32, [](int /*x*/, int /*y*/) { return Rgb(-0.5, 1, 0); }));
    for (const Quality quality : {Quality::final, Quality::reference}) {
        for (const double focus : {199.0_mm, 300.0_mm}) {
            rig.lens.focus = focus;
            const Image image = rig.render(quality).colour;
            EXPECT_GT(values_of(image[1]).mean(), 0.8);
            EXPECT_LT((values_of(image[0]) + 0.5 * values_of(image[1])).abs().maxCoeff(), 1e-3);
        }
    }
}

TEST(Glass, MirrorsTheRoomLeftForRight) {
    Rig rig;
    const Camera camera = rig.view().camera;
    rig.room_view = Environment(daylight(), {}, 1, {camera.raster}).mirrored();
    rig.room = rig.room_view->mean();
    rig.background = panorama(Image(64, 32));
    const Eigen::ArrayXXf red = values_of(rig.render(Quality::final).colour[0]);
    EXPECT_GT(red(5, 36), 1.3 * red(90, 36));
    EXPECT_NEAR(red.middleRows(47, 2).mean(), 0.0817 * 0.6, 0.001);
}

TEST(Glass, WaterBendsBlueLightMost) {
    EXPECT_NEAR(water_ior_at(486.1), 1.33749, 2e-5);
    EXPECT_NEAR(water_ior_at(589.3), 1.33335, 2e-5);
    EXPECT_NEAR(water_ior_at(656.3), 1.33151, 2e-5);
    Rig rig;
    rig.background = panorama(painted(360, 180, [](int x, int /*y*/) { return Rgb::Constant(x); }));
    rig.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 45.0_deg)};
    rig.dispersion = 5;
    const Image image = rig.render(Quality::final).colour;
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
    Rig rig = night_rig();
    rig.passes = {Pass::water, Pass::dry, Pass::bloom};
    rig.fog.amount = 0.4;
    rig.effects.bloom = 0.1;
    rig.samples = 8;
    for (const double focus : {199.0_mm, 300.0_mm}) {
        rig.lens.focus = focus;
        const Frame frame = rig.render(Quality::final);
        EXPECT_GT(pass_of(frame, Pass::water, 3).mean(), 0.1);
        for (int c = 0; c < 3; ++c) {
            const Eigen::ArrayXXf rebuilt =
                pass_of(frame, Pass::water, c) + pass_of(frame, Pass::bloom, c) +
                (1 - pass_of(frame, Pass::water, 3)) * pass_of(frame, Pass::dry, c);
            EXPECT_LT((rebuilt - values_of(frame.colour[c])).abs().maxCoeff(), 1e-5);
        }
    }
}

// The reference's water is the picture less the dry layer, so that sum would hold whatever they
// were.
TEST(Layers, OfTheReferenceAreTheDryPaneAndTheWaterAlone) {
    Rig rig = wet_rig();
    rig.passes = {Pass::water, Pass::dry};
    const Frame reference = rig.render(Quality::reference);
    const Frame fast = rig.render(Quality::final);
    rig.water = {};
    const Image dry = rig.render(Quality::final).colour;
    const Eigen::ArrayXXf coverage = pass_of(reference, Pass::water, 3);
    for (int c = 0; c < 3; ++c) {
        EXPECT_LT((pass_of(reference, Pass::dry, c) - values_of(dry[c])).abs().maxCoeff(), 0.01);
        const Eigen::ArrayXXf water = pass_of(reference, Pass::water, c);

        EXPECT_LT((water - pass_of(fast, Pass::water, c)).abs().sum() / coverage.sum(), 0.03);
        EXPECT_LT((coverage == 0).select(water.abs(), 0).mean(), 0.001);
    }
}

}  // namespace
}  // namespace rainshot
