#include "light/environment/environment.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "base/core/random.h"
#include "directions.h"
#include "light/environment/view.h"
#include "support/images.h"

namespace rainshot {
namespace {

constexpr Raster frame{160, 90, 0.72 / 160};

Environment environment_of(Image image, bool hdr, const BackgroundSettings& settings = {},
                           const Raster& raster = frame) {
    const bool panorama = hdr && image.width() == 2 * image.height();
    return {std::make_shared<Texture>(
                Picture{.image = std::move(image), .hdr = hdr, .panorama = panorama}),
            settings,
            1,
            {raster}};
}

/// Red and green give the place in the picture, 0..1 from its top left.
Image chart(int width, int height) {
    return painted(width, height,
                   [&](int x, int y) { return Rgb((x + 0.5F) / width, (y + 0.5F) / height, 1); });
}

/// Charts are read to 1/128 of a texel, or to half a texel where they are taken as squares.
void expect_place(const Rgb& light, double x, double y) {
    EXPECT_NEAR(light[0], x, 0.003);
    EXPECT_NEAR(light[1], y, 0.003);
}

TEST(Equirect, HasItsCentreAheadItsRightToTheRightAndItsTopUp) {
    const Environment environment = environment_of(chart(400, 200), true);
    expect_place(environment.radiance(towards(0, 0)), 0.5, 0.5);
    expect_place(environment.radiance(towards(90.0_deg, 0)), 0.75, 0.5);
    expect_place(environment.radiance(towards(-45.0_deg, 45.0_deg)), 0.375, 0.25);
}

TEST(Equirect, PansRightTiltsUpAndGainsByStops) {
    const Environment environment =
        environment_of(chart(400, 200), true, {.exposure = 1.0, .pan = 90.0_deg, .tilt = 45.0_deg});
    expect_place(environment.radiance(Vec3f::UnitZ()) / 2, 0.75, 0.25);
}

TEST(Plate, IsAnyPictureButAPanoramaAndIsCroppedToFillTheFrame) {
    const Vec3f top_right = Vec3f(0.359F, 0.202F, 1).normalized();
    expect_place(environment_of(chart(400, 400), true).radiance(top_right), 1, 0.5 - 9.0 / 32);
    expect_place(environment_of(chart(400, 200), false).radiance(top_right), 0.5 + 4.0 / 9, 0);
    expect_place(environment_of(chart(400, 200), true, {.projection = Projection::plate})
                     .radiance(top_right),
                 0.5 + 4.0 / 9, 0);
    expect_place(environment_of(chart(400, 400), false, {.projection = Projection::equirect})
                     .radiance(towards(90.0_deg, 0)),
                 0.75, 0.5);
}

TEST(Plate, ContinuesInEveryDirectionWithNoBlack) {
    const auto speckles = [](int x, int y) {
        return Rgb::Constant(0.2 + 0.6 * to_unit(hash_of(x, y)));
    };
    const Environment environment = environment_of(painted(160, 90, speckles), false);
    for (int right = -180; right <= 180; right += 3) {
        for (int up = -90; up <= 90; up += 3) {
            const float light = environment.radiance(towards(right * unit::deg, up * unit::deg))[0];
            ASSERT_TRUE(light >= 0.2F && light <= 0.8F) << light << " at " << right << ", " << up;
        }
    }
}

TEST(Plate, HasNoJumpAtOrBeyondItsEdges) {
    const Environment environment = environment_of(chart(320, 180), false);
    for (int bearing = 0; bearing < 360; bearing += 15) {
        Rgb last = environment.radiance(Vec3f::UnitZ());
        for (int step = 1; step < 850; ++step) {
            const double out = step * 0.1_deg;
            const Vec2 side =
                Vec2(std::cos(bearing * unit::deg), std::sin(bearing * unit::deg)) * std::sin(out);
            const Rgb light = environment.radiance(Vec3f(side.x(), side.y(), std::cos(out)));
            // A step inside the plate crosses one texel at most, which is 1/180. Allow three.
            ASSERT_LT((light - last).abs().maxCoeff(), 3.0 / 180) << bearing << ", " << step;
            last = light;
        }
    }
}

TEST(View, ADistantLampBecomesTheThinLensDiscAndKeepsItsLight) {
    // A view 1,920 pixels wide; this is its middle.
    const Raster raster{241, 241, 0.72 / 1920};
    const auto lamp = [](int x, int y) { return Rgb::Constant(x == 120 && y == 120 ? 1 : 0); };
    const Environment environment = environment_of(painted(241, 241, lamp), true, {}, raster);
    for (const double f_stop : {2.0, 3.5, 5.6, 16.0}) {
        Camera camera = camera_at({.focal_length = 50.0_mm,
                                   .sensor_width = 36.0_mm,
                                   .f_stop = f_stop,
                                   .distance = 400.0_mm},
                                  1, 1920, 1080, {});
        camera.raster = raster;
        const Eigen::ArrayXXf disc = values_of(LensView().of(environment, camera).make()[0]);
        // At f/2 this is 190.5 pixels for a lens whose view narrows as it focuses, times 1 -
        // 50/400.
        EXPECT_NEAR(disc.col(120).sum() / disc(120, 120), 190.5 * 0.875 * 2 / f_stop, 1) << f_stop;
        // Wide discs are made from coarse samples of the lamp. A twentieth is not seen.
        EXPECT_NEAR(disc.sum(), 1, 0.05) << f_stop;
    }
}

TEST(View, BlursLeaveAnEvenWorldEven) {
    const Environment environment = environment_of(Image(64, 32, 3), true);
    for (const double blur : {0.001, 0.03, 0.4}) {
        const Camera camera =
            camera_at({.blur = blur, .blades = 5, .squeeze = 1.3, .cats_eye = 0.5}, 1, frame.width,
                      frame.height, {});
        // The rounding of floats.
        EXPECT_LT((values_of(LensView().of(environment, camera).make()[1]) - 3).abs().maxCoeff(),
                  1e-5);
        EXPECT_LT(
            (values_of(gaussian_blurred_view(environment, frame, blur)[1]) - 3).abs().maxCoeff(),
            1e-5);
    }
}

TEST(Plate, AViewWiderThanItShowsItsSurround) {
    const Environment environment = environment_of(Image(160, 90, 1), false)
                                        .surrounded_by(environment_of(Image(64, 32, 5), true));
    const Image view = environment.view(frame.coarser(1, 40));
    EXPECT_FLOAT_EQ(view[0].at(120, 85), 1);
    EXPECT_FLOAT_EQ(view[0].at(0, 85), 5);
    EXPECT_FLOAT_EQ(view[0].at(120, 0), 5);
}

}  // namespace
}  // namespace rainshot
