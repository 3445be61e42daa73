// The reference judges the fast tracer, so it is held to geometry and to itself.
#include <gtest/gtest.h>

#include "render/rig.h"

namespace rainshot {
namespace {

constexpr int night_width = 1024;
constexpr float lamp_radiance = 1000;

/// Black, but for a lamp of 2 x 2 texels on the horizon, this many texels to the right.
std::shared_ptr<const Texture> night(int right = 0) {
    return panorama(painted(night_width, night_width / 2, [&](int x, int y) -> Rgb {
        const bool lamp = std::abs(x + 0.5 - night_width / 2.0 - right) < 1 &&
                          std::abs(y + 0.5 - night_width / 4.0) < 1;
        return Rgb::Constant(lamp ? lamp_radiance : 0);
    }));
}

/// 12 x 12 mm of glass in 16 x 16 pixels.
Rig small_rig() {
    Rig rig;
    rig.width = rig.height = 16;
    rig.lens.sensor_width = 3.0_mm;
    return rig;
}

Eigen::ArrayXXf traced(Rig rig, int samples) {
    rig.samples = samples;
    return values_of(rig.render(Quality::reference).colour[0]);
}

double relative_error(const Eigen::ArrayXXf& values, const Eigen::ArrayXXf& truth) {
    return (values - truth).matrix().norm() / truth.matrix().norm();
}

TEST(Reference, BokehOfASmallLampIsEvenAndKeepsItsLight) {
    Rig rig = small_rig();
    rig.background = night();
    rig.thickness = 0;
    rig.lens.f_stop = 1.0;
    // The lamp fills a 300th of the disc, which covers the frame: 64 even rays mostly miss it.
    const double disc = pi * square(rig.view().camera.background_blur());
    const double expected = lamp_radiance * square(2 * 2 * pi / night_width) / disc;
    const Eigen::ArrayXXf light = traced(rig, 64);
    EXPECT_NEAR(light.mean(), expected, 0.03 * expected);
    EXPECT_LT(relative_error(light, Eigen::ArrayXXf::Constant(16, 16, light.mean())), 0.1);
}

TEST(Reference, ALampThroughADropConverges) {
    Rig rig = small_rig();
    rig.background = night(40);
    rig.lens.f_stop = 2.0;
    rig.water.drops.push_back(cap_at(1, Vec2::Zero(), 5.0_mm, 50.0_deg));
    const Eigen::ArrayXXf truth = traced(rig, 4096);
    const Eigen::ArrayXXf usual = traced(rig, 256);
    EXPECT_LT(relative_error(usual, truth), 0.15);
    EXPECT_LT(relative_error(usual, truth), 0.6 * relative_error(traced(rig, 32), truth));
    EXPECT_NEAR(usual.mean(), truth.mean(), 0.05 * truth.mean());
}

TEST(Reference, TheVeilOfALampInFogHasNoFireflies) {
    Rig rig = small_rig();
    rig.background = night(60);
    rig.fog.amount = 1.0;
    const Eigen::ArrayXXf truth = traced(rig, 4096);
    const Eigen::ArrayXXf usual = traced(rig, 256);
    EXPECT_LT(relative_error(usual, truth), 0.15);
    EXPECT_NEAR(usual.mean(), truth.mean(), 0.05 * truth.mean());
}

TEST(Reference, MotionBlurIsTheMeanOfTheCameraAtEachInstant) {
    Rig rig = small_rig();
    rig.water.drops.push_back(cap_at(1, {1.0_mm, 0}, 3.0_mm, 50.0_deg));
    rig.samples = 256;
    // The shutter is open from -0.5 to 0.5.
    const auto at = [&](double time) {
        Rig then = rig;
        then.lens.yaw = 20.0_deg + 16.0_deg * time;
        then.lens.aim[1] = 4.0_mm * time;
        then.lens.focal_length = 50.0_mm / (1 + 0.3 * time);
        then.aim.tilt = 10.0_deg * time;
        return then;
    };
    const auto outside = [&](const Rig& then) {
        return Environment(then.background, then.aim, 1, {then.view().camera.raster});
    };
    const auto instant = [&](double time) {
        return CameraMotion::Instant{at(time).view().projection(),
                                     outside(at(time)).turn_to(outside(at(0)))};
    };
    Surface surface;
    WaterShaper().shape(rig.water, {}, surface);
    const Illumination light{outside(at(0))};
    Frame blurred;
    rig.renderer(Quality::reference)
        ->render({at(0).view(), light, surface, 0, 1.0 / 24,
                  CameraMotion{instant(-1), instant(1), 1, 0.5}},
                 effects_at(rig.effects, 1), blurred);

    constexpr int instants = 16;
    for (const int channel : {0, 1}) {
        const auto still = [&](double time) -> Eigen::ArrayXXf {
            Rig then = at(time);
            then.samples = 32;
            return values_of(then.render(Quality::reference).colour[channel]);
        };
        Eigen::ArrayXXf mean = Eigen::ArrayXXf::Zero(16, 16);
        for (int i = 0; i < instants; ++i) mean += still((i + 0.5) / instants - 0.5) / instants;
        EXPECT_LT(relative_error(values_of(blurred.colour[channel]), mean), 0.02);
        EXPECT_GT(relative_error(still(0), mean), 0.05);
    }
}

TEST(Reference, FogMakesARoundHaloAtASlant) {
    Rig rig = small_rig();
    rig.lens.sensor_width = 8.0_mm;
    rig.lens.yaw = 2 * pi * 170 / night_width;
    rig.background = night(170);
    rig.thickness = 0;
    rig.fog.amount = 1.0;
    const Eigen::ArrayXXf light = traced(rig, 256);
    const Eigen::ArrayXf from_centre = Eigen::ArrayXf::LinSpaced(16, -7.5, 7.5).square();
    const float across = (light.colwise().sum().transpose() * from_centre).sum();
    const float down = (light.rowwise().sum() * from_centre).sum();
    EXPECT_GT(across / light.sum(), 3);
    EXPECT_NEAR(across / down, 1, 0.1);
}

TEST(Reference, ADropAtASlantMasksItsWholeSilhouette) {
    for (const double yaw : {60.0_deg, 75.0_deg}) {
        Rig rig = small_rig();
        rig.width = rig.height = 24;
        rig.samples = 32;
        rig.thickness = 0;
        rig.lens.f_stop = 64.0;
        rig.lens.yaw = yaw;
        rig.water.drops.push_back(cap_at(7, Vec2::Zero(), 3.0_mm, 90.0_deg));
        const Frame frame = rig.render(Quality::reference);
        // Half a disc for the dome, and half an ellipse for its base.
        const double expected = pi * square(3.0_mm) * (1 + std::cos(yaw)) / 2;
        EXPECT_NEAR(mask_of(frame).sum() * square(0.5_mm), expected, 0.02 * expected);
        EXPECT_EQ(((mask_of(frame) > 0) != (values_of(frame.passes[1].planes[0]) == 7)).count(), 0);
    }
}

TEST(Reference, RaysThatRunAwayFromThePaneSeeTheRoom) {
    Rig rig = small_rig();
    rig.lens = {.focal_length = 2.0_mm, .sensor_width = 6.0_mm, .distance = 20.0_mm};
    rig.lens.yaw = 75.0_deg;
    rig.thickness = 1.0_mm;
    add_caps(rig);
    rig.background = panorama(Image(64, 32, 0));
    const auto ramp = panorama(painted(360, 180, [](int x, int /*y*/) -> Rgb {
        return Rgb::Constant(std::abs(x - 179.5F) / 180);
    }));
    rig.room_view = Environment(ramp, {}, 1, {rig.view().camera.raster});
    rig.room = rig.room_view->mean();
    rig.samples = 16;
    const Frame frame = rig.render(Quality::reference);
    EXPECT_TRUE(values_of(frame.colour[0]).allFinite());
    const double angle = 75.0_deg + std::atan(rig.view().camera.raster.slope_at(14.5, 8.5).x());
    EXPECT_NEAR(frame.colour[0].at(14, 8), 1 - angle / pi, 0.005);
}

}  // namespace
}  // namespace rainshot
