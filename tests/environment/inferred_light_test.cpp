#include "light/environment/inferred_light.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/noise.h"
#include "directions.h"
#include "light/environment/environment.h"
#include "light/environment/highlights.h"
#include "support/images.h"

namespace rainshot {
namespace {

constexpr Raster plate_frame{320, 180, 0.72 / 320};

/// A plate, and what water and a lens make of it.
struct Plate {
    template <class Colour>
    explicit Plate(Colour colour)
        : texture(std::make_shared<Texture>(
              Picture{painted(plate_frame.width, plate_frame.height, colour)})) {}

    Shared<Texture> texture;
    InferredLight inferred = InferredLight::Inputs{texture}.make();
    Environment plain{texture, {}, 1, {plate_frame}};
    Environment completed = plain.surrounded_by(inferred.surround).with_lamps(inferred.all_lamps);

    /// The light that recovery adds for a lens with this blur.
    double bokeh(double blur) const {
        return (values_of(plain.with_bokeh(inferred.small_lamps, blur).view(plate_frame)[0]) -
                values_of(texture->image()[0]))
            .sum();
    }
};

Plate even(const Rgb& colour) {
    return Plate([&](int, int) { return colour; });
}

Plate with_disc(const Rgb& ground, const Rgb& disc, double radius) {
    return Plate(
        [&](int x, int y) { return Vec2(x - 160, y - 90).norm() < radius ? disc : ground; });
}

/// Each degree within 50 of the axis that lies well beyond the plate.
std::vector<Rgb> round_the_plate(const Plate& plate) {
    std::vector<Rgb> lights;
    for (int right = -50; right <= 50; ++right) {
        for (int up = -50; up <= 50; ++up) {
            if (std::abs(right) > 38 || std::abs(up) > 18) {
                lights.push_back(
                    plate.completed.radiance(towards(right * unit::deg, up * unit::deg)));
            }
        }
    }
    return lights;
}

TEST(Surround, HasBrightSkyAndDarkGroundSoonBeyondAPlateOfAllSkyOrOfNone) {
    for (const Rgb& colour : {Rgb(0.6, 0.65, 0.7), Rgb(1, 1, 1), Rgb(0.02, 0.05, 0.02)}) {
        const Plate plate = even(colour);
        // The plate ends 11.4 degrees up and down.
        for (const double right : {-10.0_deg, 0.0_deg, 10.0_deg}) {
            const Rgb sky = plate.completed.radiance(towards(right, 19.0_deg));
            const Rgb ground = plate.completed.radiance(towards(right, -19.0_deg));
            EXPECT_GT(sky.mean(), std::max(1.1 * colour.mean(), 0.15));
            EXPECT_LT(ground.mean(), 0.15 * colour.mean());
            EXPECT_GT(ground.minCoeff(), 0);
        }
    }
}

TEST(Surround, OfAGreyPlateIsGreyByDay) {
    for (const Rgb& light : round_the_plate(even(Rgb::Constant(0.4))))
        ASSERT_FLOAT_EQ(light.minCoeff(), light.maxCoeff());
}

TEST(Surround, IsDarkByNightWithLampsInThePlatesColours) {
    for (const int channel : {0, 1, 2}) {
        Rgb lamp = Rgb::Constant(0.05);
        lamp[channel] = 1;
        const std::vector lights = round_the_plate(with_disc(Rgb::Constant(0.01), lamp, 30));
        Rgb sum = Rgb::Zero();
        for (const Rgb& light : lights) sum += light;
        EXPECT_GT(sum[channel], 0.5 * sum.sum());
        EXPECT_GT(
            std::ranges::count_if(lights, [](const Rgb& light) { return light.maxCoeff() > 2; }),
            30);
        EXPECT_GT(
            std::ranges::count_if(lights, [](const Rgb& light) { return light.maxCoeff() < 0.05; }),
            0.8 * lights.size());
    }
}

TEST(Surround, PassesFromDayToNightWithNoJump) {
    const auto mean_at = [](double stops) {
        return with_disc(Rgb::Constant(std::exp2(stops)), {1, 0.7, 0.3}, 4).completed.mean().mean();
    };
    float last = mean_at(0);
    for (int step = 1; step <= 100; ++step) {
        const float mean = mean_at(-0.1 * step);
        // The plate itself changes by a tenth of a stop.
        ASSERT_LT(std::abs(std::log2(mean / last)), 0.2) << step;
        last = mean;
    }
}

TEST(Surround, LeavesThePlateAloneAndYieldsToAPanorama) {
    const Plate plate = even(Rgb::Constant(0.5));
    EXPECT_TRUE((values_of(plate.completed.view(plate_frame)[1]) == 0.5F).all());
    const Environment panorama(std::make_shared<Texture>(Picture{Image(64, 32, 5)}),
                               {.projection = Projection::equirect}, 1, {plate_frame});
    const Environment given = plate.plain.surrounded_by(panorama);
    EXPECT_EQ(given.surrounded_by(plate.inferred.surround), given);
}

TEST(RecoveredLamps, GrowFromNothingWithTheBlur) {
    const Plate plate = with_disc(Rgb::Constant(0.01), Rgb::Ones(), 1.5);
    constexpr double own_light = 9;
    EXPECT_EQ(plate.bokeh(0), 0);
    EXPECT_LT(plate.bokeh(0.6 * plate_frame.step), 0.01 * own_light);
    EXPECT_GT(plate.bokeh(10 * plate_frame.step), 2 * own_light);
    EXPECT_GT(plate.completed.radiance(Vec3f::UnitZ())[0], 4);
}

TEST(RecoveredLamps, InThePlatesOwnBokehShowOnlyInDrops) {
    const Plate plate = with_disc(Rgb::Constant(0.01), {1, 0.6, 0.2}, 15);
    EXPECT_LT(plate.bokeh(10 * plate_frame.step), 0.05 * pi * square(15));
    const Rgb glint = plate.completed.radiance(Vec3f::UnitZ());
    EXPECT_GT(glint[0], 5);
    EXPECT_GT(glint[0], 5 * glint[2]);
}

TEST(RecoveredLamps, AreNotSnowOnDarkRock) {
    const Plate plate([](int x, int y) -> Rgb {
        if (y < 60) return {0.25, 0.35, 0.6};
        return x % 30 < 2 && y % 30 < 2 ? Rgb(0.97, 0.98, 1) : Rgb(0.04, 0.04, 0.05);
    });
    EXPECT_EQ(plate.bokeh(10 * plate_frame.step), 0);
}

TEST(RecoveredLamps, HoldSteadyAsTheyCrossPixels) {
    std::vector<double> recovered;
    std::vector<double> by_stops;
    for (int step = 0; step < 5; ++step) {
        const Plate plate([&](int x, int y) {
            const double away = Vec2(x - 160 - step / 8.0, y - 90 - step / 8.0).norm();
            return Rgb::Constant(std::min(0.005 + 1.1 * std::exp(-square(away / 1.3)), 1.0));
        });
        recovered.push_back(plate.bokeh(10 * plate_frame.step));
        Image image = plate.texture->image();
        restore_highlights(image, 4);
        by_stops.push_back((values_of(image[0]) - values_of(plate.texture->image()[0])).sum());
    }
    EXPECT_GT(std::ranges::min(recovered), 10);
    EXPECT_LT(std::ranges::max(recovered), 1.15 * std::ranges::min(recovered));
    // A threshold does flicker on this lamp.
    EXPECT_GT(std::ranges::max(by_stops), 1.5 * std::ranges::min(by_stops));
}

}  // namespace
}  // namespace rainshot
