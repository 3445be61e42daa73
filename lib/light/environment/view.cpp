#include "light/environment/view.h"

#include <algorithm>
#include <cmath>

#include "base/image/convolve.h"
#include "base/image/resample.h"

namespace rainshot {

Image BlurredView::make() const {
    Image view;
    blur->apply(sharp->channels, view.channels);
    return view;
}

BlurredView LensView::of(const Environment& environment, const Camera& camera) {
    const Raster& raster = camera.raster;
    const double pixels = camera.background_blur() / raster.step;
    // A disc's edge may be soft by a thirtieth of its radius, and a small disc's by a pixel or so.
    // Pixels far finer than the environment's own texels would add no detail.
    const double wanted =
        std::max({1.0, pixels / 30, std::sqrt(pixels / 14),
                  std::min(0.4 * environment.texel_angle() / raster.step, pixels / 8)});
    const double factor = std::exp2(std::round(2 * std::log2(wanted)) / 2);
    const int margin = (Kernel::half_width_of(pixels / factor) + 9) / 8 * 8;
    const Raster coarse = raster.coarser(factor, margin);
    // A ray from one side of the lens leans towards the other, so the radius is negative.
    return {sharp_.get({environment, coarse, factor > 1}),
            blur_.get({raster, coarse, camera.aperture, -camera.background_blur()})};
}

Image gaussian_blurred_view(const Environment& environment, const Raster& raster, double sigma) {
    constexpr double coarse_sigma = 4;
    const double factor = std::max(1.0, sigma / raster.step / coarse_sigma);
    const Kernel kernel = Kernel::gaussian(sigma / raster.step / factor);
    return magnified(
        convolved(environment.view(raster.coarser(factor, kernel.half_width + 2), true), kernel),
        factor, raster.width, raster.height);
}

}  // namespace rainshot
