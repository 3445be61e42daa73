// Furnace tests. Light that a tracer loses is refilled from the room, so a white room would hide
// any loss. Here the room is black, and a pixel's value is the energy that its rays carry outdoors.
#include <gtest/gtest.h>

#include "light/render/reference/reference_path.h"
#include "render/rig.h"

namespace rainshot {
namespace {

Rig furnace() {
    Rig rig = wet_rig();
    rig.background = panorama(Image(64, 32, 1));
    return rig;
}

/// The mean over the frame of what becomes of the reference's rays.
ReferencePaths::Energy mean_energy(const Rig& rig) {
    Surface surface{.fog = Fog(rig.fog, 1, 1, rig.water, nullptr)};
    WaterShaper().shape(rig.water, {}, surface);
    const Illumination light{Environment(rig.background, {}, 1, {rig.view().camera.raster})};
    const FrameInputs inputs{rig.view(), light, surface};
    const ReferencePaths paths(inputs, surface.primitives);
    constexpr int count = 100'000;
    Eigen::Array2d sum = Eigen::Array2d::Zero();
    for (int i = 0; i < count; ++i) {
        Random random(i);
        const double x = random.uniform(0, rig.width);
        const double y = random.uniform(0, rig.height);
        const double roulette = random.uniform();
        const Vec2 scatter{random.normal(), random.normal()};
        const auto energy = paths.trace({{x, y}, Vec2::Zero(), 0, roulette, scatter}).energy;
        sum += Eigen::Array2d(energy.outdoors, energy.indoors);
    }
    return {static_cast<float>(sum[0] / count), static_cast<float>(sum[1] / count)};
}

TEST(Furnace, EveryRayEndsOutdoorsOrIndoorsWhereNoGlassCanTrapIt) {
    Rig rig = furnace();
    rig.thickness = 0;
    rig.fog.amount = 0.7;
    const auto [outdoors, indoors] = mean_energy(rig);
    EXPECT_GT(indoors, 0.02);
    // Water that stands on nothing can still trap a little, by total reflection.
    EXPECT_NEAR(outdoors + indoors, 1, 0.003);
}

TEST(Furnace, ADryPaneReflectsWhatItDoesNotTransmit) {
    Rig rig = furnace();
    rig.water = {};
    const auto [outdoors, indoors] = mean_energy(rig);
    EXPECT_NEAR(outdoors, 0.9183, 2e-4);
    EXPECT_NEAR(indoors, 0.0817, 2e-4);
}

TEST(Furnace, TheFastTracerCarriesAsMuchAsTheReferenceAndCreatesNone) {
    Rig rig = furnace();
    rig.shutter_time = 0.02;
    rig.fog.amount = 0.7;
    const float expected = mean_energy(rig).outdoors;
    for (const Quality quality : {Quality::draft, Quality::final}) {
        for (const double focus : {199.0_mm, 300.0_mm}) {
            rig.lens.focus = focus;
            const Eigen::ArrayXXf energy = values_of(rig.render(quality).colour[0]);
            EXPECT_LE(energy.maxCoeff(), 1);
            // Water covers a fifth of the frame, so this is 2.5% of the light in it.
            EXPECT_NEAR(energy.mean(), expected, 0.005);
        }
    }
}

TEST(Furnace, AWhiteRoomSuppliesExactlyTheRest) {
    Rig rig = furnace();
    rig.samples = 8;
    for (const Quality quality : {Quality::final, Quality::reference}) {
        Rig dark_outside = rig;
        dark_outside.background = panorama(Image(64, 32, 0));
        dark_outside.room = Rgb::Ones();
        const Eigen::ArrayXXf from_room = values_of(dark_outside.render(quality).colour[0]);
        EXPECT_GT(from_room.maxCoeff(), 0.5);
        EXPECT_LT((values_of(rig.render(quality).colour[0]) + from_room - 1).abs().maxCoeff(),
                  1e-4);
    }
}

}  // namespace
}  // namespace rainshot
