#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "base/core/random.h"
#include "light/optics/dielectric-inl.h"
#include "light/optics/pane_view.h"

// Expected values are closed forms. Unless a test says otherwise, its tolerance is their rounding.
namespace rainshot {
namespace {

using namespace HWY_NAMESPACE;
using One = hn::Vec<Single>;

constexpr float out_of_water = 1 / water_ior;

One one(double value) {
    return splat<One>(static_cast<float>(value));
}

Crossing<One> crossing_at(double angle, float eta) {
    return cross_interface(one(std::cos(angle)), eta);
}

float reflectance(double angle, float eta) {
    return hn::GetLane(crossing_at(angle, eta).reflectance);
}

TEST(Dielectric, ReflectionIsTotalFromTheCriticalAngle) {
    for (const auto& [eta, critical] :
         {std::pair{out_of_water, 48.607_deg}, {1 / glass_ior, 41.140_deg}}) {
        EXPECT_GT(hn::GetLane(crossing_at(critical - 0.001_deg, eta).cos_t), 0);
        EXPECT_EQ(hn::GetLane(crossing_at(critical + 0.001_deg, eta).cos_t), 0);
        EXPECT_FLOAT_EQ(reflectance(critical + 0.001_deg, eta), 1);
        EXPECT_FLOAT_EQ(reflectance(pi / 2, eta), 1);
    }
}

TEST(Dielectric, ASlopeOfWaterBendsARayTowardsTheDropsAxis) {
    for (const auto& [slope, deflection] :
         {std::pair{10.0_deg, 3.384}, {30.0_deg, 11.798}, {45.0_deg, 25.488}}) {
        const Vec3<One> normal{one(std::sin(slope)), one(0), one(std::cos(slope))};
        const Vec3<One> out = refracted({one(0), one(0), one(1)}, normal,
                                        crossing_at(slope, out_of_water), out_of_water);
        EXPECT_NEAR(std::atan2(-hn::GetLane(out.x), hn::GetLane(out.z)) / unit::deg, deflection,
                    0.001);
        EXPECT_NEAR(hn::GetLane(dot(out, out)), 1, 1e-6);
    }
}

TEST(Dielectric, AReflectionMirrorsTheRay) {
    const Vec3<One> out = reflected({one(0.6), one(0), one(0.8)}, {one(0), one(0), one(1)},
                                    cross_interface(one(0.8), glass_ior));
    EXPECT_FLOAT_EQ(hn::GetLane(out.x), 0.6F);
    EXPECT_FLOAT_EQ(hn::GetLane(out.z), -0.8F);
}

TEST(Dielectric, ReflectanceIsFresnelsAndTheSameBothWays) {
    EXPECT_NEAR(reflectance(45.0_deg, glass_ior), 0.05305, 1e-5);
    EXPECT_NEAR(reflectance(45.0_deg, out_of_water), 0.13946, 1e-5);
    EXPECT_NEAR(reflectance(std::asin(std::sin(45.0_deg) / glass_ior), 1 / glass_ior), 0.05305,
                1e-5);
    EXPECT_NEAR(reflectance(30.0_deg, 1), 0, 1e-12);
}

TEST(Dielectric, ADropsCentrePassesMoreLightThanDryGlass) {
    EXPECT_NEAR(hn::GetLane(sheet_transmittance(one(1), glass_ior)), 0.9183, 1e-4);
    EXPECT_NEAR((1 - reflectance(0, glass_ior)) * (1 - reflectance(0, water_ior / glass_ior)) *
                    (1 - reflectance(0, out_of_water)),
                0.9339, 1e-4);
}

TEST(Dielectric, ADropScalesTheLensConeAsTracedRaysDo) {
    const auto scale_at = [](double slope) {
        const Crossing<One> crossing = crossing_at(slope, out_of_water);
        return cone_scale(crossing, bending(crossing, one(1)),
                          one(std::cos(slope) - std::cos(60.0_deg)));
    };
    EXPECT_NEAR(hn::GetLane(scale_at(0).radial), 0.8751, 1e-4);
    EXPECT_NEAR(hn::GetLane(scale_at(0).tangential), 0.8751, 1e-4);
    EXPECT_NEAR(hn::GetLane(scale_at(40.0_deg).radial), 1.2303, 1e-4);
    EXPECT_NEAR(hn::GetLane(scale_at(40.0_deg).tangential), 0.8991, 1e-4);
}

CameraSettings fifty_at_f2() {
    return {.focal_length = 50.0_mm, .sensor_width = 36.0_mm, .f_stop = 2.0, .distance = 400.0_mm};
}

PaneView view_of(const CameraSettings& settings, const Pane& pane) {
    return {camera_at(settings, 1, 1920, 1080, pane), pane};
}

TEST(Camera, FocusesWhereTheOuterFaceAppearsThroughTheGlass) {
    const PaneView view = view_of(fifty_at_f2(), {4.0_mm});
    const Camera& camera = view.camera;
    EXPECT_NEAR(camera.focus, 400.0_mm - 4.0_mm * (1 - 1 / 1.52), 1e-9);
    EXPECT_EQ(view.defocus(), 0);
    EXPECT_DOUBLE_EQ(camera.aperture_radius, 12.5_mm);
}

TEST(Camera, FocusAtInfinityMovesTheBlurToThePaneAndKeepsTheView) {
    CameraSettings settings = fifty_at_f2();
    settings.focus = std::numeric_limits<double>::infinity();
    const PaneView view = view_of(settings, {});
    const Camera& camera = view.camera;
    EXPECT_EQ(camera.background_blur(), 0);
    EXPECT_DOUBLE_EQ(view.defocus(), 12.5 / 400);
    EXPECT_TRUE(camera.raster.slope_at(1920, 0).isApprox(Vec2(0.36, 0.2025)));
}

TEST(Opening, ItsChordsEndOnItsEdgeAndAddUpToItsArea) {
    for (const int blades : {0, 3, 4, 7}) {
        const Opening opening({blades, 45.0_deg, 1.5, 0.8}, {0.6, -0.5});
        for (int i = -70; i <= 70; ++i) {
            const double x = i / 100.0;
            const auto [low, high] = opening.chord(x);
            if (high <= low) {
                for (int y = -100; y <= 100; ++y) ASSERT_GT(opening.outside({x, y / 100.0}), -1e-9);
                continue;
            }
            EXPECT_NEAR(opening.outside({x, low}), 0, 1e-9) << blades << " blades, at " << x;
            EXPECT_NEAR(opening.outside({x, high}), 0, 1e-9) << blades << " blades, at " << x;
        }
    }
    // It is summed in slices 1/32 wide.
    EXPECT_NEAR(Opening({.blades = 6}, Vec2::Zero()).area(), 1.5 * std::sqrt(3), 0.02);
}

TEST(Pose, TurnsAboutThePointAimedAt) {
    const Pose pose =
        CameraSettings{.distance = 100.0_mm, .aim = {10.0_mm, 0.0}, .yaw = 30.0_deg}.pose_at(1);
    EXPECT_TRUE(pose.position.isApprox(Eigen::Vector3d(-40.0_mm, 0, -50.0_mm * std::sqrt(3))));
    EXPECT_GT(rotation_by(0, 30.0_deg)(1, 2), 0.49);
    // Clockwise from behind takes the picture's right downwards.
    EXPECT_NEAR(rotation_by(0, 0, 90.0_deg)(1, 0), -1, 1e-12);
}

TEST(PaneProjection, FindsTheSlopeOfAPointAgainAndBoundsThoseOfABox) {
    for (int i = 0; i < 2000; ++i) {
        Random random(i);
        CameraSettings settings{.focal_length = 20.0_mm,
                                .distance = i % 2 == 0 ? 12.0_mm : 300.0_mm};
        settings.yaw = random.uniform(-45.0_deg, 45.0_deg);
        settings.pitch = random.uniform(-30.0_deg, 30.0_deg);
        settings.roll = random.uniform(-pi, pi);
        const PaneProjection projection = view_of(settings, {4.0_mm}).projection();
        const double x = random.uniform(-0.5, 0.5);
        const Vec2 slope(x, random.uniform(-0.4, 0.4));
        const Vec2 point = projection.pane_point(slope);
        ASSERT_LT((*projection.slope_of(point) - slope).norm(), 1e-5) << i;
        const Box area{point, point + Vec2(3.0_mm, 1.0_mm)};
        ASSERT_TRUE(projection.slope_bounds(area)->grown(1e-5).contains(slope)) << i;
    }
}

TEST(Aperture, ItsKernelKeepsTheDiscsVarianceDownToNothing) {
    for (const double radius : {0.01, 0.3, 0.7, 1.0, 1.4, 2.0, 5.0}) {
        double variance = 0;
        // A column's weight is the sum of its falls, each times its row.
        for (const auto& [x, y, fall] : Aperture().kernel(radius, Vec2::Zero()).changes)
            variance += fall * y * square(x);
        EXPECT_NEAR(variance / (square(radius) / 4), 1, 0.1) << radius;
    }
}

TEST(Camera, RaysMeetTheOuterFaceWhereSnellPutsThem) {
    const PaneView view = view_of(fifty_at_f2(), {20.0_mm});
    const double inside = std::asin(std::sin(std::atan(0.4)) / 1.52);
    const double across = 380.0_mm * 0.4 + 20.0_mm * std::tan(inside);
    EXPECT_NEAR(view.projection().pane_point({0.4, 0}).x(), across, 1e-9);
}

}  // namespace
}  // namespace rainshot
