#include "world/view.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "image/convolve.h"
#include "image/resample.h"

namespace rainshot {
namespace {

// In pixels. A disc's edge is then soft by a thirtieth of its radius at most.
constexpr double widest_disc = 40;

}  // namespace

Image sharp_view(const World& world, const Raster& raster) {
    const auto texels_apart = static_cast<float>(raster.step / world.texel_angle());
    const int taps = texels_apart > 1.001F ? 2 : 1;
    Image image(raster.width, raster.height);
    tbb::parallel_for(0, raster.height, [&](int y) {
        for (int x = 0; x < raster.width; ++x) {
            Rgb sum = Rgb::Zero();
            for (int j = 0; j < taps; ++j) {
                for (int i = 0; i < taps; ++i) {
                    const Vec2f slope =
                        raster.slope_at(x + (i + 0.5) / taps, y + (j + 0.5) / taps).cast<float>();
                    const Vec3f direction = Vec3f(slope.x(), slope.y(), 1).normalized();
                    sum += world.radiance(direction, texels_apart / taps);
                }
            }
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = sum[c] / square(taps);
        }
    });
    return image;
}

Image lens_blurred_view(const World& world, const Camera& camera) {
    const Raster& raster = camera.raster;
    const double pixels = camera.background_blur() / raster.step;
    // Pixels far finer than the world's own texels would add no detail.
    const double detail = std::min(0.4 * world.texel_angle() / raster.step, pixels / 8);
    const double coarsest = std::max(pixels / widest_disc, detail);
    const double factor = coarsest > 1.2 ? coarsest : 1;
    const Raster coarse = raster.coarser(factor, Kernel::reach_of(pixels / factor) + 2);
    Image view = sharp_view(world, coarse);
    // A ray from one side of the lens leans towards the other.
    camera.aperture.blur(view.channels, -pixels / factor, camera.field_of({coarse.step, 0}).x());
    return magnified(view, factor, raster.width, raster.height);
}

Image gaussian_blurred_view(const World& world, const Raster& raster, double sigma) {
    constexpr double coarse_sigma = 4;
    const double factor = std::max(1.0, sigma / raster.step / coarse_sigma);
    const Kernel kernel = Kernel::gaussian(sigma / raster.step / factor);
    return magnified(convolved(sharp_view(world, raster.coarser(factor, kernel.reach + 2)), kernel),
                     factor, raster.width, raster.height);
}

}  // namespace rainshot
