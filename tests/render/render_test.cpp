#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>

#include "render/stage.h"

namespace rainshot {
namespace {

class EveryQuality : public testing::TestWithParam<Quality> {};
INSTANTIATE_TEST_SUITE_P(Render, EveryQuality,
                         testing::Values(Quality::draft, Quality::final, Quality::reference),
                         [](const auto& test) {
                             return std::string(quality_names.at(test.index));
                         });

TEST_P(EveryQuality, WaterAndFogAreInvisibleInAnEvenlyLitWorld) {
    Stage stage = wet_stage();
    stage.background = panorama(Image(64, 32, 1), 2);
    stage.room = Rgb::Ones();
    stage.shutter_time = 0.02;
    stage.fog.amount = 0.7;
    if (GetParam() == Quality::reference) stage.samples = 8;
    for (const double focus : {199.0_mm, 300.0_mm}) {
        stage.lens.focus = focus;
        // Nothing absorbs, so only the rounding of floats is left.
        EXPECT_LT(difference(stage.render(GetParam()).colour, Image(96, 72, 1)).maxCoeff(), 1e-4);
    }
}

TEST_P(EveryQuality, DryGlassAndADropsCentrePassWhatFresnelSays) {
    Stage stage;
    stage.background = panorama(Image(64, 32, 1), 2);
    stage.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 30.0_deg)};
    const Eigen::ArrayXXf light = values_of(stage.render(GetParam()).colour[0]);
    // The values are for one pass through a drop; its inner reflections add 0.0011.
    EXPECT_NEAR(light.leftCols(8).mean(), 0.9183, 0.001);
    EXPECT_NEAR(light.block(42, 30, 12, 12).mean(), 0.9339, 0.002);
}

TEST_P(EveryQuality, ADropShowsTheWorldUpsideDownAndBackToFront) {
    Stage stage;
    stage.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 45.0_deg)};
    const Image image = stage.render(GetParam()).colour;
    EXPECT_GT(image[0].at(90, 36), image[0].at(5, 36));
    EXPECT_GT(image[1].at(48, 2), image[1].at(48, 69));
    EXPECT_LT(image[0].at(61, 36), image[0].at(34, 36) - 0.2);
    EXPECT_LT(image[1].at(48, 22), image[1].at(48, 49) - 0.2);
}

TEST_P(EveryQuality, TheRimThatReflectsTotallyTakesItsShareOfADrop) {
    Stage stage;
    stage.lens = {.focal_length = 1.0, .sensor_width = 1.0_mm, .f_stop = 1000.0, .distance = 10.0};
    stage.width = stage.height = 128;
    stage.thickness = 100.0_mm;  // So that light which the rim sends into the glass never returns.
    stage.background = panorama(Image(64, 32, 1), 2);
    if (GetParam() == Quality::reference) stage.samples = 16;
    for (const auto& [angle, share] :
         {std::pair{45.0_deg, 0.0}, {60.0_deg, 0.25}, {90.0_deg, 0.437}}) {
        stage.water.drops = {cap_at(1, {0, 0}, 4.8_mm, angle)};
        const Frame frame = stage.render(GetParam());
        // The rim shows the black room. Light fades to nothing just inside it, over a fraction of a
        // pixel, and the pixels that the outline cuts count by their coverage.
        const Eigen::ArrayXXf through_water =
            values_of(frame.colour[0]) - 0.9183F * (1 - mask_of(frame));
        const float dark = (through_water < 0.3F * mask_of(frame)).select(mask_of(frame), 0).sum();
        EXPECT_NEAR(dark / mask_of(frame).sum(), share, 0.01) << angle / unit::deg;
    }
}

TEST_P(EveryQuality, ALampThroughADropIsBlurredByTheDropsFocalLengthAlone) {
    Stage stage;
    stage.lens = {
        .focal_length = 50.0_mm, .sensor_width = 0.1_mm, .f_stop = 2.0, .distance = 400.0_mm};
    stage.width = stage.height = 40;
    stage.thickness = 0;
    static const auto lamp =
        panorama(painted(1440, 720,
                         [](int x, int y) {
                             return Rgb::Constant(std::hypot(x - 719.5, y - 359.5) < 1 ? 1 : 0);
                         }),
                 3);
    stage.background = lamp;
    stage.water.drops = {cap_at(1, {0, 0}, 1.5_mm, 45.0_deg)};
    if (GetParam() == Quality::reference) stage.samples = 1024;
    const Eigen::ArrayXXf light = values_of(stage.render(GetParam()).colour[0]);
    const double across =
        2 * std::sqrt(light.sum() / light.block(18, 18, 4, 4).mean() / pi) * 0.02_mm;
    // The diameter of a disc as bright as the middle: 2.8 pixels of a full frame. The formula is
    // paraxial, and the fast tracer blends discs that differ by sqrt(2).
    EXPECT_NEAR(across, 0.369_mm, 0.05 * 0.369_mm);
}

TEST_P(EveryQuality, MaskAndIdGiveEachDropsAreaAndName) {
    Stage stage;
    stage.water.drops = {cap_at(highest_id, {-6.0_mm, 4.0_mm}, 3.0_mm),
                         cap_at(7, {6.0_mm, -4.0_mm}, 2.0_mm)};
    stage.thickness = 0;
    const Frame frame = stage.render(GetParam());
    // Four samples in each of 130 pixels of outline leave about 0.3%.
    EXPECT_NEAR(mask_of(frame).sum() * square(0.25) / (pi * (9 + 4)), 1, 0.01);
    const Eigen::ArrayXXf ids = values_of(frame.passes[1].planes[0]);
    EXPECT_EQ(ids(24, 20), highest_id);
    EXPECT_EQ(ids(72, 52), 7);
    EXPECT_TRUE(((ids != 0) == (mask_of(frame) > 0)).all());
    EXPECT_TRUE((ids == 0 || ids == 7 || ids == static_cast<float>(highest_id)).all());
}

TEST_P(EveryQuality, APlateComesThroughNoGlassUnchanged) {
    Stage stage;
    const Image plate =
        painted(96, 72, [](int x, int y) -> Rgb { return Rgb(x % 2, y % 3, (x + y) % 5) / 4; });
    stage.background = std::make_shared<Texture>(Picture{plate, false}, 4);
    stage.thickness = 0;
    stage.lens.focus = std::numeric_limits<double>::infinity();
    const Eigen::ArrayXXf error = difference(stage.render(GetParam()).colour, plate);
    // Rounding can send one of the reference's rays into the next pixel, but only rarely.
    EXPECT_LT(error.maxCoeff(), GetParam() == Quality::reference ? 1.0 / 192 : 1e-6);
    EXPECT_LT(error.mean(), 1e-5);
}

TEST_P(EveryQuality, StillWaterGivesTheSamePixelsInEveryFrame) {
    Stage stage;
    add_caps(stage);
    add_necks(stage);
    stage.shutter_time = 0.02;
    stage.fog.amount = 0.5;
    if (GetParam() == Quality::reference) stage.samples = 4;
    const Frame before = stage.render(GetParam());
    stage.water.time = 7.3;
    std::ranges::reverse(stage.water.drops);
    EXPECT_TRUE(identical(before, stage.render(GetParam())));
}

// Not so in the reference, which follows light from drop to drop.
TEST(StillWater, KeepsItsPixelsWhileARunnerPasses) {
    Stage stage = wet_stage();
    stage.shutter_time = 0.02;
    const Frame before = stage.render(Quality::final);
    stage.water.time = 0.04;
    stage.water.drops.back().position.y() -= 1.2_mm;
    const Eigen::ArrayXXf change = difference(before.colour, stage.render(Quality::final).colour);
    EXPECT_GT(change.maxCoeff(), 0);
    EXPECT_EQ(change.topRows(32).maxCoeff(), 0);
    EXPECT_EQ(change.bottomRows(32).maxCoeff(), 0);
}

struct Change {
    std::string name;
    std::function<void(Stage&)> apply;
};

class FastTracer : public testing::TestWithParam<Change> {};
INSTANTIATE_TEST_SUITE_P(Render, FastTracer,
                         testing::Values(Change{"Caps", add_caps}, Change{"Necks", add_necks},
                                         Change{"Streams", add_stream},
                                         Change{"SharedTrack", add_shared_track},
                                         Change{"FastRoughDrop",
                                                [](Stage& stage) {
                                                    add_necks(stage);
                                                    for (Drop& drop : stage.water.drops)
                                                        drop.velocity = {0.25, 0.2};
                                                    stage.shutter_time = 0.02;
                                                    stage.samples = 192;
                                                }},
                                         Change{"Fog",
                                                [](Stage& stage) {
                                                    add_stream(stage);
                                                    stage.water.time = 1;
                                                    stage.fog.amount = 0.8;
                                                }},
                                         Change{"MotionBlur",
                                                [](Stage& stage) {
                                                    add_caps(stage);
                                                    stage.water.drops[0].velocity = {0.05, -0.15};
                                                    stage.shutter_time = 0.02;
                                                }},
                                         Change{"NoGlass",
                                                [](Stage& stage) {
                                                    stage = wet_stage();
                                                    stage.thickness = 0;
                                                }},
                                         Change{"ColouredRoom",
                                                [](Stage& stage) {
                                                    stage = wet_stage();
                                                    stage.room = {0.9F, 0.4F, 0.1F};
                                                }},
                                         Change{"OutOfFocus",
                                                [](Stage& stage) {
                                                    stage = wet_stage();
                                                    stage.lens.focus = 280.0_mm;
                                                }}),
                         [](const auto& test) { return test.param.name; });

TEST_P(FastTracer, AgreesWithTheReference) {
    Stage stage;
    GetParam().apply(stage);
    const Frame fast = stage.render(Quality::final);
    const Frame reference = stage.render(Quality::reference);
    const Eigen::ArrayXXf mask = mask_of(reference);
    const Eigen::ArrayXXf error =
        difference(fast.colour, reference.colour) / 0.55F;  // Of the mean light.
    const auto mean_where = [](const Eigen::ArrayXXf& values, const Eigen::ArrayXXf& weight) {
        return (values * weight).sum() / weight.sum();
    };
    // 30 dB is an error of 3%. The fast tracer must keep to that in the water itself.
    EXPECT_LT(mean_where(error, mask), 0.03);
    // Elsewhere there is only the reference's noise, which fog's scattering raises to 2%.
    EXPECT_LT(mean_where(error, 1 - mask), stage.fog.amount.at(1) > 0 ? 0.03 : 0.01);
    // Sixteen samples place an edge to about a twentieth of a pixel.
    EXPECT_LT(mean_where((mask_of(fast) - mask).abs(), (mask > 0).cast<float>()), 0.03);
}

TEST(FastTracerOnOneCap, IsWithinTwoPercentOfTheReferenceAtFullAperture) {
    Stage stage;
    stage.lens = {
        .focal_length = 50.0_mm, .sensor_width = 0.5_mm, .f_stop = 2.0, .distance = 400.0_mm};
    stage.width = stage.height = 32;
    stage.water.drops = {cap_at(1, {0, 0}, 1.5_mm, 45.0_deg)};
    const Frame reference = stage.render(Quality::reference);
    const Eigen::ArrayXXf error = difference(stage.render(Quality::final).colour, reference.colour);
    const Eigen::ArrayXXf light = difference(reference.colour, Image(32, 32));
    // A disc in place of the lens's ellipse costs 0.6%, and the reference's noise as much again.
    EXPECT_LT((error * mask_of(reference)).sum() / (light * mask_of(reference)).sum(), 0.02);
}

TEST(FastTracerOnCoarsePixels, FindsTheWaterOnBothSidesOfANarrowGap) {
    Stage stage;
    stage.width = 25;  // Nearly a millimetre each, and one lies on the gap.
    stage.height = 19;
    stage.water.drops = {cap_at(1, {-1.7_mm, 0}, 1.5_mm), cap_at(2, {1.7_mm, 0}, 1.5_mm),
                         cap_at(3, {0, 2.3_mm}, 1.5_mm)};
    const float expected = mask_of(stage.render(Quality::reference))(12, 9);
    ASSERT_GT(expected, 0.4);
    // Its few samples lie in columns an eighth of a pixel apart.
    EXPECT_NEAR(mask_of(stage.render(Quality::final))(12, 9), expected, 0.25);
}

TEST(Simd, EveryTargetGivesTheSamePicture) {
    Stage stage = wet_stage();
    stage.shutter_time = 0.02;
    stage.fog.amount = 0.5;
    stage.lens.cats_eye = 0.5;
    add_shared_track(stage);
    const Frame best = stage.render(Quality::final);
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Eigen::ArrayXXf error = difference(best.colour, stage.render(Quality::final).colour);
        // A farm may mix these.
        if (target == HWY_AVX2) {
            EXPECT_EQ(error.maxCoeff(), 0);
        }
        // Some targets fuse multiplies and adds. That rounding can tip one sample of 16 over an
        // edge.
        EXPECT_LT(error.mean(), 1e-5) << hwy::TargetName(target);
        EXPECT_LT(error.maxCoeff(), 1.0 / 16) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Reuse, GivesBitForBitWhatANewRendererGivesWhateverChanges) {
    const std::vector<Change> changes = {
        {"nothing", [](Stage& /*stage*/) {}},
        {"a drop moves", [](Stage& s) { s.water.drops[0].position.x() += 0.3_mm; }},
        {"a drop dries", [](Stage& s) { s.water.drops[1].resize(0.99 * s.water.drops[1].volume); }},
        {"a drop sags", [](Stage& s) { s.water.drops[1].lean.y() = -0.2F; }},
        {"a drop is renamed", [](Stage& s) { s.water.drops[1].id = 99; }},
        {"a drop goes", [](Stage& s) { s.water.drops.erase(s.water.drops.begin()); }},
        {"the shutter opens", [](Stage& s) { s.shutter_time = 0.02; }},
        {"the stream ages", [](Stage& s) { s.water.time = 0.6; }},
        {"the room is lit", [](Stage& s) { s.room = {0.2F, 0.1F, 0}; }},
        {"fog forms", [](Stage& s) { s.fog.amount = 0.5; }},
        {"fog thickens", [](Stage& s) { s.fog.amount = 0.8; }},
        {"halos widen", [](Stage& s) { s.fog.halo = 5.0_deg; }},
        {"the lane mists over", [](Stage& s) { s.water.time = 5; }},
        {"the aperture opens", [](Stage& s) { s.lens.f_stop = 4.0; }},
        {"the lens zooms", [](Stage& s) { s.lens.focal_length = 55.0_mm; }},
        {"the camera backs off", [](Stage& s) { s.lens.distance = 210.0_mm; }},
        {"the view pans", [](Stage& s) { s.aim.pan = 5.0_deg; }},
        {"the day brightens", [](Stage& s) { s.aim.exposure = 1.0; }},
        {"it brightens again, and a drop moves",
         [](Stage& s) {
             s.aim.exposure = 1.5;
             s.water.drops[1].position.y() += 0.3_mm;
         }},
        {"the water disperses", [](Stage& s) { s.dispersion = 3; }},
        {"the glass is tinted", [](Stage& s) { s.tint = {0.9F, 1, 0.8F}; }},
        {"the view pans back", [](Stage& s) { s.aim.pan = 0.0; }},
        {"the barrel cuts in", [](Stage& s) { s.lens.cats_eye = 0.7; }},
        {"focus leaves the pane", [](Stage& s) { s.lens.focus = 230.0_mm; }},
        {"a blurred drop moves", [](Stage& s) { s.water.drops[0].position.x() -= 0.3_mm; }},
        {"focus goes further", [](Stage& s) { s.lens.focus = 2.0; }},
        {"focus returns", [](Stage& s) { s.lens.focus.reset(); }},
        {"fog clears", [](Stage& s) { s.fog.amount = 0.0; }},
        {"the frame shrinks", [](Stage& s) { s.width = 70; }},
        {"the pane dries", [](Stage& s) { s.water = {}; }},
    };
    Stage stage = wet_stage();
    const auto renderer = stage.renderer(Quality::final);
    Frame every;
    Frame every_other;
    stage.render(*renderer, every);
    for (size_t i = 0; i < changes.size(); ++i) {
        changes[i].apply(stage);
        const Frame fresh = stage.render(Quality::final);
        stage.render(*renderer, every);
        EXPECT_TRUE(identical(every, fresh)) << changes[i].name;
        if (i % 2 == 1) continue;
        stage.render(*renderer, every_other);
        EXPECT_TRUE(identical(every_other, fresh)) << changes[i].name << ", in an older frame";
    }
}

}  // namespace
}  // namespace rainshot
