#include <gtest/gtest.h>

#include "base/params/document.h"
#include "job/pipeline/render_frames.h"
#include "light/render/post/streaks.h"
#include "support/images.h"

namespace rainshot {
namespace {

constexpr int width = 160;
constexpr int height = 90;

/// Blue sky over sunlit ground with a shadow on it.
Picture sunny() {
    return {painted(width, height, [](int x, int y) {
        return y < 40 ? Rgb(0.15, 0.3, 0.7) : Rgb(Rgb(0.5, 0.4, 0.2) * (x < 40 ? 0.05F : 1));
    })};
}

Frame frame_of(const std::string& yaml, int number,
               const Assets& assets = {.background = still_of(sunny())},
               Quality quality = Quality::final) {
    Shot shot = shot_with_preset(Document::parse(yaml, "shot", {}));
    shot.resolution = {width, height};
    Reuse reuse;
    Stats stats;
    Progress progress(nullptr);
    Frame result;
    render_frames(shot, assets, {{number}, shot.resolution, quality, shot.passes}, reuse, stats,
                  progress, [&](const Frame& frame) { result = frame; });
    return result;
}

/// Rain falls, but none lands, and nothing dims or blurs the view.
const std::string open_air =
    "rain: {rate_mm_per_hour: 25, catch_ratio: 0, spray: 0, pre_roll_s: 0}\npane: {thickness_mm: "
    "0}\n"
    "drops: {large_per_cm2: 0, micro_per_cm2: 0}\ncamera: {blur_percent: 0}\n";

TEST(Streaks, HaveTheLengthAndOpacityOfTheClosedForm) {
    const auto opacity = [](double aperture_radius) {
        const PaneView view{{.raster = {400, 400, 1.0 / 4000},
                             .pose = {{0, 0, -0.3}},
                             .focus = 0.3,
                             .aperture_radius = aperture_radius}};
        const auto depth = static_cast<float>(rain_box(view.camera.raster).z());
        const std::array drops{FallingDrop{{0, 0, 2 - depth / 2}, {0, -6.5, 0}, 2e-3F, 1}};
        return values_of(streak_opacity(
            view, {.shutter_time = 1.0 / 48, .falling = drops, .streak_strength = 1}));
    };
    const Eigen::ArrayXXf sharp = opacity(0);
    // It is v T long, and its disc of 2 pixels' radius hides as much as it would at rest.
    const double length = 6.5 / 48 / 2 * 4000;
    const float peak = sharp.maxCoeff();
    EXPECT_NEAR(std::max((sharp > peak / 2).colwise().count().maxCoeff(),
                         (sharp > peak / 2).rowwise().count().maxCoeff()),
                length, 2);
    EXPECT_NEAR(sharp.sum(), pi * 4, 0.4);
    EXPECT_NEAR(peak, 2e-3 / (6.5 / 48), 0.002);
    EXPECT_EQ(opacity(7.0_mm).maxCoeff(), 0);
}

TEST(Wipers, ClearFogUntilItGrowsBack) {
    const std::string dry =
        "rain: {rate_mm_per_hour: 0, pre_roll_s: 0}\ndrops: {large_per_cm2: 0, micro_per_cm2: 0}\n"
        "camera: {distance_mm: 100}\nvehicle: {wiper_cycles_per_minute: 30, wiper_interval_s: 30}\n"
        "wipers: [{pivot_mm: [0, -300], park_deg: 0, sweep_deg: 180}]\nrender: {samples: 16}\n";
    for (const Quality quality : {Quality::final, Quality::reference}) {
        // Fog scatters the blue of the sky over the ground.
        const auto blue_at = [&](int number, const std::string& fog) {
            const Frame frame =
                frame_of(dry + fog, number, {.background = still_of(sunny())}, quality);
            return frame.colour[2].at(width / 2, 75);
        };
        const auto fog_at = [&](int number) {
            return blue_at(number, "fog: {amount: 0.8, regrow_s: 10}") - blue_at(number, "");
        };
        const float whole = fog_at(5);
        EXPECT_GT(std::abs(whole), 0.005);
        EXPECT_NEAR(fog_at(20) / whole, 0, 0.02);
        EXPECT_NEAR(fog_at(157) / whole, 0.5, 0.1);
        EXPECT_NEAR(fog_at(300) / whole, 1, 0.1);
    }
}

TEST(Haze, FollowsTheLawOfExtinction) {
    const auto at_200_m = [](float ground) {
        const Picture view{painted(width, height, [&](int /*x*/, int y) {
            return Rgb::Constant(y < 45 ? 0.8F : ground);
        })};
        return frame_of(open_air + "weather: {haze: 1}", 1,
                        {.background = still_of(view), .depth = still_of({Image(4, 4, 200), true})})
            .colour[1]
            .at(80, 70);
    };
    const double through = std::exp(-0.312 * std::pow(25, 0.67) * 0.2);
    EXPECT_NEAR(through, 0.58, 0.005);
    EXPECT_NEAR(at_200_m(0.3F), 0.3 * through + 0.8 * (1 - through), 1e-4);
    EXPECT_NEAR(at_200_m(0.1F), 0.1 * through + 0.8 * (1 - through), 1e-4);
}

TEST(Overcast, GreysTheSkyAndFlattensTheLight) {
    const Image view = frame_of(open_air + "weather: {overcast: 1}", 1).colour;
    EXPECT_LT(view[2].at(80, 15) / view[0].at(80, 15), 1.4);
    EXPECT_LT(view[1].at(100, 70) / view[1].at(20, 70), 14);
    const Image clear = frame_of(open_air, 1).colour;
    EXPECT_NEAR(clear[1].at(100, 70) / clear[1].at(20, 70), 20, 1e-3);
}

TEST(Lightning, BeginsOnItsFrameAndCrossesALoopsSeam) {
    const auto light = [](const std::string& more, int number) {
        return values_of(
                   frame_of(open_air + "frames: 1-48\nweather: {lightning_frames: 48}\n" + more,
                            number)
                       .colour[2])
            .mean();
    };
    const float calm = light("", 1);
    EXPECT_EQ(light("", 47), calm);
    EXPECT_GT(light("", 48), 1.3 * calm);
    EXPECT_GT(light("", 49), calm);
    EXPECT_NEAR(light("loop: true", 1), light("", 49), 1e-5);
}

TEST(Windscreen, HasAMaskOfItsWipersAndMatchesTheReference) {
    const std::string yaml = "preset: windscreen\npasses: [wipers, mask]\n";
    EXPECT_EQ(values_of(frame_of(yaml, 45).planes_of(Pass::wipers)[0]).maxCoeff(), 0);
    const Frame turning = frame_of(yaml, 16);
    const Eigen::ArrayXXf blade = values_of(turning.planes_of(Pass::wipers)[0]);
    EXPECT_GT(blade.maxCoeff(), 0.95);
    EXPECT_LT((blade > 0.95).select(values_of(turning.colour[1]), 0).maxCoeff(), 0.05);
    // In mid-stroke the shutter spreads it thin.
    const Eigen::ArrayXXf moving = values_of(frame_of(yaml, 22).planes_of(Pass::wipers)[0]);
    EXPECT_GT((moving > 0.02).count(), (blade > 0.02).count());
    EXPECT_LT((moving > 0.95).count(), (blade > 0.95).count() / 3);

    for (const int number : {11, 16, 55}) {
        const Frame fast = frame_of(yaml, number);
        const Frame slow = frame_of(yaml + "render: {samples: 64}", number,
                                    {.background = still_of(sunny())}, Quality::reference);
        const Eigen::ArrayXXf error =
            values_of(fast.colour[1]).sqrt() - values_of(slow.colour[1]).max(0).sqrt();
        EXPECT_GT(-10 * std::log10(error.square().mean()), 32) << "frame " << number;
    }
}

}  // namespace
}  // namespace rainshot
