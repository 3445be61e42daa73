#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "image/convolve.h"
#include "image/resample.h"
#include "support/images.h"

namespace rainshot {
namespace {

Plane speckled(int width, int height) {
    return painted(width, height,
                   [](int x, int y) { return Rgb::Constant(to_unit(hash_of(x, y))); })[0];
}

double plain_convolution(const Plane& plane, const Kernel& kernel, int x, int y) {
    double sum = 0;
    for (int j = -kernel.reach; j <= kernel.reach; ++j) {
        for (int i = -kernel.reach; i <= kernel.reach; ++i) {
            sum += kernel.at(i, j) * plane.at(std::clamp(x + i, 0, plane.width() - 1),
                                              std::clamp(y + j, 0, plane.height() - 1));
        }
    }
    return sum;
}

TEST(Convolve, MatchesAPlainLoopEvenBesideALamp) {
    for (const auto& [width, height] : {std::pair{1, 1}, {5, 3}, {141, 133}}) {
        Plane plane = speckled(width, height);
        plane.at(width / 2, height / 2) = 1e7F;
        for (const Kernel& kernel :
             {Kernel::disc(0.3), Kernel::disc(1.2), Kernel::disc(7.7), Kernel::gaussian(1.5)}) {
            const Plane result = convolved(plane, kernel);
            for (int i = 0; i < width * height; ++i) {
                const double expected = plain_convolution(plane, kernel, i % width, i / width);
                // A float's rounding, and a double's in running totals that hold the lamp.
                ASSERT_NEAR(result.at(i % width, i / width), expected, 2e-7 * expected + 1e-7);
            }
        }
    }
}

TEST(Convolve, ADiscSpreadsAPointEvenlyOverItsAreaAndKeepsItsLight) {
    Plane plane(101, 101);
    plane.at(50, 50) = 1;
    for (const double radius : {3.0, 10.4, 39.7}) {
        const Eigen::ArrayXXf disc = values_of(convolved(plane, Kernel::disc(radius)));
        EXPECT_NEAR(disc.cast<double>().sum(), 1, 1e-6);  // A float's rounding.
        // The outline is followed in eighths of a pixel.
        EXPECT_NEAR(2 / std::sqrt(pi * disc(50, 50)), 2 * radius, 0.125);
        EXPECT_NEAR(disc.col(50).sum() / disc(50, 50), 2 * radius, 0.125);
    }
}

TEST(Convolve, AGaussianHasItsVariance) {
    const Kernel kernel = Kernel::gaussian(3);
    double variance = 0;
    for (int y = -kernel.reach; y <= kernel.reach; ++y) {
        for (int x = -kernel.reach; x <= kernel.reach; ++x) variance += kernel.at(x, y) * x * x;
    }
    EXPECT_NEAR(variance, 9, 0.01);  // The tails past four sigma hold a thousandth of it.
}

TEST(Resample, ReducingKeepsTheMeanAtAnyRatio) {
    const Plane plane = speckled(60, 45);
    for (const auto& [width, height] : {std::pair{60, 45}, {30, 15}, {37, 11}, {1, 1}}) {
        // The rounding of sums of floats.
        EXPECT_NEAR(values_of(reduced(plane, width, height)).mean(), values_of(plane).mean(), 1e-5);
    }
}

TEST(Resample, MagnifyingKeepsARampStraightAndCentred) {
    const Image ramp = painted(20, 20, [](int x, int y) { return Rgb(x - 9.5F, y - 9.5F, 1); });
    const Image large = magnified(ramp, 2.5, 31, 31);
    for (int i = 0; i < 31; ++i) {
        // A quadratic spline reproduces lines, but for a float's rounding.
        EXPECT_NEAR(large[0].at(i, 3), (i - 15) / 2.5, 1e-5);
        EXPECT_NEAR(large[1].at(3, i), (i - 15) / 2.5, 1e-5);
    }
}

TEST(Resample, MagnifyingByOneOnlyCrops) {
    const Plane plane = speckled(20, 10);
    EXPECT_TRUE(
        (values_of(magnified(plane, 1, 16, 8)) == values_of(plane).block(2, 1, 16, 8)).all());
}

}  // namespace
}  // namespace rainshot
