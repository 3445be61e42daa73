#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>

#include "render/rig.h"

namespace rainshot {
namespace {

class EveryQuality : public testing::TestWithParam<Quality> {};
INSTANTIATE_TEST_SUITE_P(Render, EveryQuality,
                         testing::Values(Quality::draft, Quality::final, Quality::reference),
                         [](const auto& test) {
                             return std::string(quality_names.at(test.index));
                         });

TEST_P(EveryQuality, DryGlassAndADropsCentrePassWhatFresnelSays) {
    Rig rig;
    rig.background = panorama(Image(64, 32, 1));
    rig.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 30.0_deg)};
    const Eigen::ArrayXXf light = values_of(rig.render(GetParam()).colour[0]);
    // The values are for one pass through a drop; its inner reflections add 0.0011.
    EXPECT_NEAR(light.leftCols(8).mean(), 0.9183, 0.001);
    EXPECT_NEAR(light.block(42, 30, 12, 12).mean(), 0.9339, 0.002);
}

TEST_P(EveryQuality, ADropShowsTheWorldUpsideDownAndBackToFront) {
    Rig rig;
    rig.water.drops = {cap_at(1, {0, 0}, 5.0_mm, 45.0_deg)};
    const Image image = rig.render(GetParam()).colour;
    EXPECT_GT(image[0].at(90, 36), image[0].at(5, 36));
    EXPECT_GT(image[1].at(48, 2), image[1].at(48, 69));
    EXPECT_LT(image[0].at(61, 36), image[0].at(34, 36) - 0.2);
    EXPECT_LT(image[1].at(48, 22), image[1].at(48, 49) - 0.2);
}

TEST_P(EveryQuality, TheRimThatReflectsTotallyTakesItsShareOfADrop) {
    Rig rig;
    rig.lens = {.focal_length = 1.0, .sensor_width = 1.0_mm, .f_stop = 1000.0, .distance = 10.0};
    rig.width = rig.height = 128;
    rig.thickness = 100.0_mm;  // So that light which the rim sends into the glass never returns.
    rig.background = panorama(Image(64, 32, 1));
    if (GetParam() == Quality::reference) rig.samples = 16;
    for (const auto& [angle, share] :
         {std::pair{45.0_deg, 0.0}, {60.0_deg, 0.25}, {90.0_deg, 0.437}}) {
        rig.water.drops = {cap_at(1, {0, 0}, 4.8_mm, angle)};
        const Frame frame = rig.render(GetParam());
        // The rim shows the black room. Light fades to nothing just inside it, over a fraction of a
        // pixel, and the pixels that the outline cuts count by their coverage.
        const Eigen::ArrayXXf through_water =
            values_of(frame.colour[0]) - 0.9183F * (1 - mask_of(frame));
        const float dark = (through_water < 0.3F * mask_of(frame)).select(mask_of(frame), 0).sum();
        EXPECT_NEAR(dark / mask_of(frame).sum(), share, 0.01) << angle / unit::deg;
    }
}

TEST_P(EveryQuality, ALampThroughADropIsBlurredByTheDropsFocalLengthAlone) {
    Rig rig;
    rig.lens = {
        .focal_length = 50.0_mm, .sensor_width = 0.1_mm, .f_stop = 2.0, .distance = 400.0_mm};
    rig.width = rig.height = 40;
    rig.thickness = 0;
    static const auto lamp = panorama(painted(1440, 720, [](int x, int y) {
        return Rgb::Constant(std::hypot(x - 719.5, y - 359.5) < 1 ? 1 : 0);
    }));
    rig.background = lamp;
    rig.water.drops = {cap_at(1, {0, 0}, 1.5_mm, 45.0_deg)};
    if (GetParam() == Quality::reference) rig.samples = 1024;
    const Eigen::ArrayXXf light = values_of(rig.render(GetParam()).colour[0]);
    const double across =
        2 * std::sqrt(light.sum() / light.block(18, 18, 4, 4).mean() / pi) * 0.02_mm;
    // The diameter of a disc as bright as the middle: 2.8 pixels of a full frame. The formula is
    // paraxial, and the fast tracer blends discs that differ by sqrt(2).
    EXPECT_NEAR(across, 0.369_mm, 0.05 * 0.369_mm);
}

TEST_P(EveryQuality, MaskAndIdGiveEachDropsAreaAndName) {
    Rig rig;
    rig.water.drops = {cap_at(highest_id, {-6.0_mm, 4.0_mm}, 3.0_mm),
                       cap_at(7, {6.0_mm, -4.0_mm}, 2.0_mm)};
    rig.thickness = 0;
    const Frame frame = rig.render(GetParam());
    // Four samples in each of 130 pixels of outline leave about 0.3%.
    EXPECT_NEAR(mask_of(frame).sum() * square(0.25) / (pi * (9 + 4)), 1, 0.01);
    const Eigen::ArrayXXf ids = values_of(frame.passes[1].planes[0]);
    EXPECT_EQ(ids(24, 20), highest_id);
    EXPECT_EQ(ids(72, 52), 7);
    EXPECT_TRUE(((ids != 0) == (mask_of(frame) > 0)).all());
    EXPECT_TRUE((ids == 0 || ids == 7 || ids == static_cast<float>(highest_id)).all());
}

TEST_P(EveryQuality, AFilmCountsInMaskAndIdAndClearsFog) {
    Rig rig;
    rig.film = {.feed = 8e-6, .sheeting = 20.0};
    if (GetParam() == Quality::reference) rig.samples = 16;
    const Frame clear = rig.render(GetParam());
    EXPECT_GT(mask_of(clear).minCoeff(), 0.999);
    EXPECT_TRUE((values_of(clear.passes[1].planes[0]) == static_cast<float>(Film::id)).all());
    rig.fog.amount = 0.9;
    EXPECT_LT(difference(clear.colour, rig.render(GetParam()).colour).mean(), 0.002);
}

TEST_P(EveryQuality, APlateComesThroughNoGlassUnchanged) {
    Rig rig;
    const Image plate =
        painted(96, 72, [](int x, int y) -> Rgb { return Rgb(x % 2, y % 3, (x + y) % 5) / 4; });
    rig.background = std::make_shared<Texture>(Picture{plate, false});
    rig.thickness = 0;
    rig.lens.focus = std::numeric_limits<double>::infinity();
    const Eigen::ArrayXXf error = difference(rig.render(GetParam()).colour, plate);
    // Rounding can send one of the reference's rays into the next pixel, but only rarely.
    EXPECT_LT(error.maxCoeff(), GetParam() == Quality::reference ? 1.0 / 192 : 1e-6);
    EXPECT_LT(error.mean(), 1e-5);
}

TEST_P(EveryQuality, StillWaterGivesTheSamePixelsInEveryFrame) {
    Rig rig;
    add_caps(rig);
    add_necks(rig);
    rig.shutter_time = 0.02;
    rig.fog.amount = 0.5;
    if (GetParam() == Quality::reference) rig.samples = 4;
    const Frame before = rig.render(GetParam());
    rig.water.time = 7.3;
    std::ranges::reverse(rig.water.drops);
    EXPECT_TRUE(identical(before, rig.render(GetParam())));
}

// Not so in the reference, which follows light from drop to drop.
TEST(StillWater, KeepsItsPixelsWhileARunnerPasses) {
    Rig rig = wet_rig();
    rig.shutter_time = 0.02;
    const Frame before = rig.render(Quality::final);
    rig.water.time = 0.04;
    rig.water.drops.back().position.y() -= 1.2_mm;
    const Eigen::ArrayXXf change = difference(before.colour, rig.render(Quality::final).colour);
    EXPECT_GT(change.maxCoeff(), 0);
    EXPECT_EQ(change.topRows(32).maxCoeff(), 0);
    EXPECT_EQ(change.bottomRows(32).maxCoeff(), 0);
}

struct Change {
    std::string name;
    std::function<void(Rig&)> apply;
};

class FastTracer : public testing::TestWithParam<Change> {};
INSTANTIATE_TEST_SUITE_P(
    Render, FastTracer,
    testing::Values(Change{"Caps", add_caps}, Change{"Necks", add_necks},
                    Change{"Streams", add_stream},
                    Change{"DirtyGlass",
                           [](Rig& rig) {
                               rig = wet_rig();
                               rig.roughness = 2;
                           }},
                    Change{"SharedTrack", add_shared_track},
                    Change{"Film", [](Rig& rig) { rig.film = {.feed = 8e-6, .sheeting = 20.0}; }},
                    Change{"FilmsEdge",
                           [](Rig& rig) {
                               rig = wet_rig();
                               rig.film = {.feed = 8e-6, .sheeting = 3.0};
                           }},
                    Change{"FastRoughDrop",
                           [](Rig& rig) {
                               add_necks(rig);
                               for (Drop& drop : rig.water.drops) drop.velocity = {0.25, 0.2};
                               rig.shutter_time = 0.02;
                               rig.samples = 192;
                           }},
                    Change{"Fog",
                           [](Rig& rig) {
                               add_stream(rig);
                               rig.water.time = 1;
                               rig.fog.amount = 0.8;
                           }},
                    Change{"MotionBlur",
                           [](Rig& rig) {
                               add_caps(rig);
                               rig.water.drops[0].velocity = {0.05, -0.15};
                               rig.shutter_time = 0.02;
                           }},
                    Change{"NoGlass",
                           [](Rig& rig) {
                               rig = wet_rig();
                               rig.thickness = 0;
                           }},
                    Change{"ColouredRoom",
                           [](Rig& rig) {
                               rig = wet_rig();
                               rig.room = {0.9F, 0.4F, 0.1F};
                           }},
                    Change{"OutOfFocus",
                           [](Rig& rig) {
                               rig = wet_rig();
                               rig.lens.focus = 280.0_mm;
                           }}),
    [](const auto& test) { return test.param.name; });

TEST_P(FastTracer, AgreesWithTheReference) {
    Rig rig;
    GetParam().apply(rig);
    const Frame fast = rig.render(Quality::final);
    const Frame reference = rig.render(Quality::reference);
    const Eigen::ArrayXXf mask = mask_of(reference);
    const Eigen::ArrayXXf error =
        difference(fast.colour, reference.colour) / 0.55F;  // Of the mean light.
    const auto mean_where = [](const Eigen::ArrayXXf& values, const Eigen::ArrayXXf& weight) {
        return (values * weight).sum() / weight.sum();
    };
    // 30 dB is an error of 3%. The fast tracer must keep to that in the water itself.
    EXPECT_LT(mean_where(error, mask), 0.03);
    // Elsewhere there is only the reference's noise, which fog's scattering raises to 2%.
    if ((mask < 1).any()) {
        EXPECT_LT(mean_where(error, 1 - mask), rig.fog.amount.at(1) > 0 ? 0.03 : 0.01);
    }
    // Sixteen samples place an edge to about a twentieth of a pixel.
    EXPECT_LT(mean_where((mask_of(fast) - mask).abs(), (mask > 0).cast<float>()), 0.03);
}

TEST(FastTracerOnOneCap, IsWithinTwoPercentOfTheReferenceAtFullAperture) {
    Rig rig;
    rig.lens = {
        .focal_length = 50.0_mm, .sensor_width = 0.5_mm, .f_stop = 2.0, .distance = 400.0_mm};
    rig.width = rig.height = 32;
    rig.water.drops = {cap_at(1, {0, 0}, 1.5_mm, 45.0_deg)};
    const Frame reference = rig.render(Quality::reference);
    const Eigen::ArrayXXf error = difference(rig.render(Quality::final).colour, reference.colour);
    const Eigen::ArrayXXf light = difference(reference.colour, Image(32, 32));
    // A disc in place of the lens's ellipse costs 0.6%, and the reference's noise as much again.
    EXPECT_LT((error * mask_of(reference)).sum() / (light * mask_of(reference)).sum(), 0.02);
}

TEST(FastTracerOnCoarsePixels, FindsTheWaterOnBothSidesOfANarrowGap) {
    Rig rig;
    rig.width = 25;  // Nearly a millimetre each, and one lies on the gap.
    rig.height = 19;
    rig.water.drops = {cap_at(1, {-1.7_mm, 0}, 1.5_mm), cap_at(2, {1.7_mm, 0}, 1.5_mm),
                       cap_at(3, {0, 2.3_mm}, 1.5_mm)};
    const float expected = mask_of(rig.render(Quality::reference))(12, 9);
    ASSERT_GT(expected, 0.4);
    // Its few samples lie in columns an eighth of a pixel apart.
    EXPECT_NEAR(mask_of(rig.render(Quality::final))(12, 9), expected, 0.25);
}

TEST(Simd, EveryTargetGivesTheSamePicture) {
    Rig rig = wet_rig();
    rig.shutter_time = 0.02;
    rig.fog.amount = 0.5;
    rig.lens.cats_eye = 0.5;
    add_shared_track(rig);
    const Frame best = rig.render(Quality::final);
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Eigen::ArrayXXf error = difference(best.colour, rig.render(Quality::final).colour);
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
        {"nothing", [](Rig& /*rig*/) {}},
        {"a drop moves", [](Rig& s) { s.water.drops[0].position.x() += 0.3_mm; }},
        {"a drop dries", [](Rig& s) { s.water.drops[1].resize(0.99 * s.water.drops[1].volume); }},
        {"a drop sags", [](Rig& s) { s.water.drops[1].lean.y() = -0.2F; }},
        {"a drop is renamed", [](Rig& s) { s.water.drops[1].id = 99; }},
        {"a drop goes", [](Rig& s) { s.water.drops.erase(s.water.drops.begin()); }},
        {"the shutter opens", [](Rig& s) { s.shutter_time = 0.02; }},
        {"the stream ages", [](Rig& s) { s.water.time = 0.6; }},
        {"the room is lit", [](Rig& s) { s.room = {0.2F, 0.1F, 0}; }},
        {"fog forms", [](Rig& s) { s.fog.amount = 0.5; }},
        {"fog thickens", [](Rig& s) { s.fog.amount = 0.8; }},
        {"halos widen", [](Rig& s) { s.fog.halo = 5.0_deg; }},
        {"the track mists over", [](Rig& s) { s.water.time = 5; }},
        {"the aperture opens", [](Rig& s) { s.lens.f_stop = 4.0; }},
        {"the lens zooms", [](Rig& s) { s.lens.focal_length = 55.0_mm; }},
        {"the camera backs off", [](Rig& s) { s.lens.distance = 210.0_mm; }},
        {"the view pans", [](Rig& s) { s.aim.pan = 5.0_deg; }},
        {"the day brightens", [](Rig& s) { s.aim.exposure = 1.0; }},
        {"it brightens again, and a drop moves",
         [](Rig& s) {
             s.aim.exposure = 1.5;
             s.water.drops[1].position.y() += 0.3_mm;
         }},
        {"the water disperses", [](Rig& s) { s.dispersion = 3; }},
        {"the glass is tinted", [](Rig& s) { s.tint = {0.9F, 1, 0.8F}; }},
        {"the view pans back", [](Rig& s) { s.aim.pan = 0.0; }},
        {"the barrel cuts in", [](Rig& s) { s.lens.cats_eye = 0.7; }},
        {"focus leaves the pane", [](Rig& s) { s.lens.focus = 230.0_mm; }},
        {"a blurred drop moves", [](Rig& s) { s.water.drops[0].position.x() -= 0.3_mm; }},
        {"focus goes further", [](Rig& s) { s.lens.focus = 2.0; }},
        {"focus returns", [](Rig& s) { s.lens.focus.reset(); }},
        {"the lens blooms", [](Rig& s) { s.effects.bloom = 0.2; }},
        {"a drop moves under the bloom", [](Rig& s) { s.water.drops[0].position.x() += 0.3_mm; }},
        {"the bloom goes", [](Rig& s) { s.effects.bloom = 0.0; }},
        {"fog clears", [](Rig& s) { s.fog.amount = 0.0; }},
        {"the frame shrinks", [](Rig& s) { s.width = 70; }},
        {"the pane dries", [](Rig& s) { s.water = {}; }},
    };
    Rig rig = wet_rig();
    const auto renderer = rig.renderer(Quality::final);
    Frame every;
    Frame every_other;
    rig.render(*renderer, every);
    for (size_t i = 0; i < changes.size(); ++i) {
        changes[i].apply(rig);
        const Frame fresh = rig.render(Quality::final);
        rig.render(*renderer, every);
        EXPECT_TRUE(identical(every, fresh)) << changes[i].name;
        if (i % 2 == 1) continue;
        rig.render(*renderer, every_other);
        EXPECT_TRUE(identical(every_other, fresh)) << changes[i].name << ", in an older frame";
    }
}

}  // namespace
}  // namespace rainshot
