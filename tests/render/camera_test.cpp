// The fast tracer under a camera that is turned, moves, or changes its focus.
#include <gtest/gtest.h>

#include <functional>
#include <numeric>

#include "base/core/random.h"
#include "render/measures.h"
#include "render/rig.h"

namespace rainshot {
namespace {

/// It passes through `middle` at frame 1, and changes by `per_frame`.
Curve ramp(double middle, double per_frame) {
    return Curve({{0, middle - per_frame, Ease::linear}, {2, middle + per_frame}});
}

struct Case {
    std::string name;
    std::function<void(Rig&)> apply;
};

std::string name_of(const testing::TestParamInfo<Case>& test) {
    return test.param.name;
}

class AtAnyPose : public testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(
    Camera, AtAnyPose,
    testing::Values(Case{"Slant",
                         [](Rig& rig) {
                             rig.lens.yaw = 40.0_deg;
                             rig.lens.roll = 25.0_deg;
                         }},
                    Case{"SteepSlant", [](Rig& rig) { rig.lens.yaw = -70.0_deg; }},
                    Case{"BandInFocus",
                         [](Rig& rig) {
                             rig.lens.pitch = 55.0_deg;
                             rig.lens.f_stop = 1.4;
                             rig.lens.blades = 5;
                         }},
                    Case{"RunnerAndFogAtASlant",
                         [](Rig& rig) {
                             rig.lens.yaw = 50.0_deg;
                             rig.lens.pitch = -15.0_deg;
                             rig.water.time = 0.3;
                             rig.shutter_time = 0.02;
                             rig.fog.amount = 0.7;
                         }},
                    Case{"CoverGlass",
                         [](Rig& rig) {
                             rig.lens = {.focal_length = 2.0_mm,
                                         .sensor_width = 6.0_mm,
                                         .f_stop = 8.0,
                                         .distance = 8.0_mm};
                             rig.thickness = 1.0_mm;
                         }},
                    Case{"InsideADrop",
                         [](Rig& rig) {
                             rig.lens = {.focal_length = 100.0_mm,
                                         .sensor_width = 7.0_mm,
                                         .f_stop = 8.0,
                                         .distance = 120.0_mm,
                                         .focus = 108.0_mm};
                             rig.lens.aim = {-8.0_mm, 5.0_mm};
                         }},
                    Case{"Pan",
                         [](Rig& rig) {
                             rig.lens.aim[0] = ramp(0, 4.0_mm);
                             rig.fog.amount = 0.4;
                         }},
                    Case{"Orbit",
                         [](Rig& rig) {
                             rig.lens.yaw = ramp(20.0_deg, 12.0_deg);
                             rig.lens.roll = ramp(0, 10.0_deg);
                         }},
                    Case{"Zoom", [](Rig& rig) { rig.lens.focal_length = ramp(50.0_mm, 8.0_mm); }},
                    Case{"BackgroundTurns", [](Rig& rig) { rig.aim.pan = ramp(0, 10.0_deg); }}),
    name_of);

TEST_P(AtAnyPose, TheFastTracerAgreesWithTheReference) {
    Rig rig = wet_rig();
    GetParam().apply(rig);
    const Frame fast = rig.render(Quality::final);
    const Frame reference = rig.render(Quality::reference);
    EXPECT_GT(psnr(fast.colour, reference.colour), 30);
    const Eigen::ArrayXXf mask = mask_of(reference);
    ASSERT_GT(mask.mean(), 0.03);
    EXPECT_LT((mask_of(fast) - mask).abs().sum() / mask.sum(), 0.06);
}

TEST_P(AtAnyPose, KeptTilesGiveWhatANewRendererGives) {
    Rig rig = wet_rig();
    rig.width *= 2;
    rig.height *= 2;
    const auto renderer = rig.renderer(Quality::draft);
    Frame frame;
    rig.render(*renderer, frame);
    GetParam().apply(rig);
    for (int step = 0; step < 3; ++step) {
        rig.water.drops[1].position.x() -= 0.7_mm;
        if (step == 2) rig.water.drops.erase(rig.water.drops.begin());
        rig.render(*renderer, frame);
        EXPECT_TRUE(identical(frame, rig.render(Quality::draft))) << step;
    }
}

TEST(Camera, AtASlantKeepsTheTilesThatNoWaterHasChanged) {
    Rig rig = wet_rig();
    rig.width = 512;
    rig.height = 384;
    rig.lens.yaw = 40.0_deg;
    const auto renderer = rig.renderer(Quality::draft);
    Frame frame;
    rig.render(*renderer, frame);
    const std::vector before = frame.tile_hashes;
    rig.water.drops[2].position.x() += 0.1_mm;
    rig.render(*renderer, frame);
    const auto changed = std::inner_product(before.begin(), before.end(), frame.tile_hashes.begin(),
                                            0, std::plus(), std::not_equal_to());
    EXPECT_GT(changed, 0);
    EXPECT_LT(changed, before.size() / 8);
}

TEST(Camera, ThatFollowsARunnerKeepsItSharp) {
    Rig rig;
    rig.water.drops = {cap_at(1, {0, 0}, 3.0_mm)};
    const Eigen::ArrayXXf still = mask_of(rig.render(Quality::final));
    rig.shutter_time = 0.5 / 24;
    rig.water.drops[0].velocity = {0, -0.12};
    EXPECT_GT((mask_of(rig.render(Quality::final)) - still).abs().sum() / still.sum(), 0.2);
    rig.lens.aim[1] = ramp(0, -0.12 / 24);
    EXPECT_LT((mask_of(rig.render(Quality::final)) - still).abs().sum() / still.sum(), 0.02);
}

TEST(Camera, GlassReflectsMoreAtASlant) {
    Rig rig;
    rig.background = panorama(Image(64, 32, 1));
    rig.lens.yaw = 45.0_deg;
    // Each face reflects 0.05305 there.
    EXPECT_NEAR(values_of(rig.render(Quality::final).colour[0]).middleRows(47, 2).mean(),
                (1 - 0.05305) / (1 + 0.05305), 5e-4);
}

TEST(Camera, HasNoBlurAcrossACut) {
    Rig rig = wet_rig();
    rig.lens.yaw = 30.0_deg;
    const Frame expected = rig.render(Quality::draft);
    rig.lens.yaw = Curve({{-5, 0, Ease::hold}, {1, 30.0_deg}});
    EXPECT_TRUE(identical(rig.render(Quality::draft), expected));
}

/// Frozen drops before small, hot lamps.
Rig lamp_at_night() {
    Rig rig{.lens = {.f_stop = 2.0, .distance = 80.0_mm}, .width = 192, .height = 108};
    static const auto lamps = panorama(painted(1024, 512, [](int x, int y) {
        return to_unit(hash_of(x, y)) < 0.002 ? Rgb(300, 150, 60) : Rgb(0.01, 0.015, 0.03);
    }));
    rig.background = lamps;
    for (int i = 0; i < 25 * 15; ++i) {
        Random random(i);
        const int row = i / 25;
        const double x = (i % 25 - 12 + random.uniform(-0.2, 0.2)) * 5.0_mm;
        const double y = (row - 7 + random.uniform(-0.2, 0.2)) * 5.0_mm;
        rig.water.drops.push_back(cap_at(i + 1, {x, y}, random.uniform(0.2_mm, 1.4_mm)));
    }
    return rig;
}

struct Move {
    std::string name;
    std::function<void(Rig&, double t)> apply;
};

class InMotion : public testing::TestWithParam<Move> {};
INSTANTIATE_TEST_SUITE_P(Camera, InMotion,
                         testing::Values(Move{"Pull",
                                              [](Rig& rig, double done) {
                                                  rig.lens.focus =
                                                      1 / std::lerp(1 / 70.0_mm, 0.0, done * done);
                                              }},
                                         Move{"StopRamp",
                                              [](Rig& rig, double done) {
                                                  rig.lens.f_stop = 1.4 * std::exp2(4 * done);
                                                  rig.lens.focus = 120.0_mm;
                                              }},
                                         Move{"Zoom",
                                              [](Rig& rig, double done) {
                                                  rig.lens.focal_length =
                                                      std::lerp(30.0_mm, 70.0_mm, done);
                                              }},
                                         Move{"Orbit",
                                              [](Rig& rig, double done) {
                                                  rig.lens.yaw =
                                                      std::lerp(-5.0_deg, 50.0_deg, done);
                                              }}),
                         [](const auto& test) { return test.param.name; });

TEST_P(InMotion, NoStepIsMuchLargerThanItsNeighbours) {
    constexpr int count = 60;
    Rig rig = lamp_at_night();
    const auto renderer = rig.renderer(Quality::final);
    Frame frame;
    Image last;
    std::vector<double> steps;
    for (int i = 0; i <= count; ++i) {
        GetParam().apply(rig, static_cast<double>(i) / count);
        rig.render(*renderer, frame);
        if (i > 0) steps.push_back(std::pow(10, -psnr(last, frame.colour) / 20));
        last = frame.colour;
    }
    for (int i = 2; i + 2 < count; ++i) {
        std::array near{steps[i - 2], steps[i - 1], steps[i + 1], steps[i + 2]};
        std::ranges::sort(near);
        EXPECT_GT(steps[i], 0);
        EXPECT_LT(steps[i], 1.5 * (near[1] + near[2]) / 2) << i;
    }
}

}  // namespace
}  // namespace rainshot
