#include "light/optics/lens_blur.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "base/core/random.h"
#include "base/image/convolve.h"
#include "support/images.h"

namespace rainshot {
namespace {

TEST(LensBlur, AWideBlurIsThePlainConvolutionOnEveryInstructionSet) {
    const Raster frame{96, 64, 1e-3};
    constexpr int margin = 24;
    const Raster raster = frame.coarser(1, margin);
    // Five blades have no symmetry that could hide a kernel the wrong way round.
    const Aperture aperture{.blades = 5, .rotation = 0.3, .rim = 0.6};
    const Image sharp = painted(raster.width, raster.height, [&](int x, int y) {
        const bool lamp =
            (x == 61 && y == 50) || (x == 3 && y == 40) || (x == margin + 95 && y == margin + 63);
        return lamp ? Rgb(900, 500, 100) : Rgb::Constant(0.1 + 0.1 * to_unit(hash_of(x, y)));
    });
    for (const double radius : {-22.0, 9.0, 15.0}) {
        Image plain;
        convolve(sharp.channels, KernelGrid(aperture.soft_kernel(radius, Vec2::Zero())),
                 plain.channels, 0, margin);
        for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Image blurred =
                LensBlur({frame, raster, aperture, radius * frame.step}).apply(sharp);
            for (int c = 0; c < 3; ++c) {
                // A disc's edge is a step of several times the light round it.
                EXPECT_LT((values_of(blurred[c]) / values_of(plain[c]) - 1).abs().maxCoeff(), 0.1)
                    << radius << " " << hwy::TargetName(target);
                EXPECT_NEAR(values_of(blurred[c]).mean() / values_of(plain[c]).mean(), 1, 0.003);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

}  // namespace
}  // namespace rainshot
