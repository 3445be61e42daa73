#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "base/image/convolve.h"
#include "base/image/resample.h"
#include "support/images.h"

namespace rainshot {
namespace {

Plane speckled(int width, int height) {
    return painted(width, height,
                   [](int x, int y) { return Rgb::Constant(to_unit(hash_of(x, y))); })[0];
}

/// By x and y from the top left.
Eigen::ArrayXXd weights_of(const Kernel& kernel) {
    const int side = 2 * kernel.half_width + 1;
    Eigen::ArrayXXd weights = Eigen::ArrayXXd::Zero(side, side);
    for (const auto& [x, y, fall] : kernel.changes)
        weights.row(x + kernel.half_width).head(y + kernel.half_width) += fall;
    return weights;
}

double plain_convolution(const Plane& plane, const Eigen::ArrayXXd& weights, int x, int y) {
    const int half_width = static_cast<int>(weights.rows()) / 2;
    double sum = 0;
    for (int j = -half_width; j <= half_width; ++j) {
        for (int i = -half_width; i <= half_width; ++i) {
            sum += weights(i + half_width, j + half_width) *
                   plane.at(std::clamp(x + i, 0, plane.width() - 1),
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
            const Eigen::ArrayXXd weights = weights_of(kernel);
            for (int i = 0; i < width * height; ++i) {
                const double expected = plain_convolution(plane, weights, i % width, i / width);
                // A float's rounding, and a double's in running totals that hold the lamp.
                ASSERT_NEAR(result.at(i % width, i / width), expected, 2e-7 * expected + 1e-7);
            }
        }
    }
}

TEST(Convolve, KeepsWithinItsToleranceAtAnyBrightnessAndLeavesBlackBlack) {
    for (float lamp = 1; lamp < 1e8F; lamp *= 3) {
        Plane plane = speckled(150, 220);
        for (int y = 100; y < 220; ++y) std::fill_n(plane.row(y), 150, 0);
        plane.at(70, 20) = lamp;
        for (const double radius : {1.5, 7.7, 30.0}) {
            const Kernel kernel = Kernel::disc(radius);
            const Eigen::ArrayXXf exact = values_of(convolved(plane, kernel));
            const Plane rough = convolved(plane, kernel, unseen_error);
            ASSERT_LT((values_of(rough) - exact).abs().maxCoeff(), unseen_error) << lamp;
            for (int x = 0; x < 150; ++x) ASSERT_LT(rough.at(x, 140), 1e-12) << lamp;
        }
    }
}

TEST(Convolve, AVaryingKernelIsBlendedBetweenTheCornersOfItsCell) {
    const Plane plane = speckled(141, 133);
    const auto kernel_at = [](int x, int y) {
        return Kernel::of(3, [=](int i, int j) { return i > x / 64 || j > y / 64 ? 0 : 1; });
    };
    Plane result;
    convolve({&plane, 1}, KernelGrid(141, 133, kernel_at), {&result, 1});
    for (int y = 1; y < 133; y += 4) {
        for (int x = 0; x < 141; x += 3) {
            // Four rows share the weights of their middle.
            const Vec2 share((x % 32 + 0.5) / 32, (y % 32 + 1.0) / 32);
            double expected = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const Kernel kernel =
                    kernel_at((x / 32 + corner % 2) * 32, (y / 32 + corner / 2) * 32);
                expected += plain_convolution(plane, weights_of(kernel), x, y) *
                            (corner % 2 == 1 ? share.x() : 1 - share.x()) *
                            (corner / 2 == 1 ? share.y() : 1 - share.y());
            }
            ASSERT_NEAR(result.at(x, y), expected, 1e-7) << x << ", " << y;
        }
    }
}

TEST(Convolve, AnInsetOnlyCrops) {
    const Plane plane = speckled(141, 133);
    const Eigen::ArrayXXf whole = values_of(convolved(plane, Kernel::disc(7.7)));
    Plane part;
    convolve({&plane, 1}, KernelGrid(Kernel::disc(7.7)), {&part, 1}, 0, 5);
    // Their totals start from different rows, which can change a float's last bit.
    EXPECT_LT((values_of(part) - whole.block(5, 5, 131, 123)).abs().maxCoeff(), 1e-7);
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
    const Eigen::ArrayXXd weights = weights_of(kernel);
    double variance = 0;
    for (int y = -kernel.half_width; y <= kernel.half_width; ++y) {
        for (int x = -kernel.half_width; x <= kernel.half_width; ++x)
            variance += weights(x + kernel.half_width, y + kernel.half_width) * x * x;
    }
    EXPECT_NEAR(variance, 9, 0.01);  // The tails past four sigma hold a thousandth of it.
}

TEST(Resample, ReducingKeepsTheMeanAtAnyRatio) {
    const Plane plane = speckled(60, 45);
    for (const auto& [width, height] : {std::pair{60, 45}, {30, 15}, {37, 11}, {1, 1}}) {
        const Plane small = reduced(plane, width, height);
        ASSERT_EQ(std::pair(small.width(), small.height()), std::pair(width, height));
        // The tolerance covers the rounding of sums of floats.
        EXPECT_NEAR(values_of(small).mean(), values_of(plane).mean(), 1e-5);
    }
    EXPECT_NEAR(reduced(plane, 30, 15).at(7, 4), values_of(plane).block(14, 12, 2, 3).mean(), 1e-6);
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
