#include "light/environment/view.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/convolve.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"
#include "light/optics/motion_blur.h"

namespace rainshot {

Image SharpView::make() const {
    if (flow.still()) return environment.view(raster, for_blurring);
    // What streaks into the raster lies outside it.
    const int margin =
        static_cast<int>(std::min(flow.longest(raster) / raster.step / 2, raster.width / 4.0)) + 2;
    const Raster wider = raster.coarser(1, margin);
    return magnified(motion_blurred(environment.view(wider, for_blurring), wider, flow), 1,
                     raster.width, raster.height);
}

Image BlurredView::make() const {
    Image view = finer.blur->apply(*finer.sharp);
    if (coarser_weight > 0) fade(view, coarser.blur->apply(*coarser.sharp), coarser_weight);
    return view;
}

BlurredView LensView::of(const Environment& environment, const Camera& camera, const Flow& flow) {
    const Raster& raster = camera.raster;
    const double pixels = camera.background_blur() / raster.step;
    const auto level = [&](int index) {
        const double factor = std::exp2(index / 2.0);
        const Raster coarse =
            raster.coarser(factor, (Kernel::half_width_of(pixels / factor) + 9) / 8 * 8);
        // A ray from one side of the lens leans towards the other, so the radius is negative.
        return BlurredView::Level{
            sharp_.at(index % 2).get(
                {environment.seen_by(camera.pose.rotation), coarse, index > 0, flow}),
            blur_.at(index % 2).get({raster, coarse, camera.aperture, -camera.background_blur()})};
    };
    // A disc's edge may be soft by a thirtieth of its radius, and a small disc's by a pixel or so.
    // Pixels far finer than the environment's own texels would add no detail.
    const double wanted =
        2 *
        std::log2(std::max({1.0, pixels / 30, std::sqrt(pixels / 14),
                            std::min(0.4 * environment.texel_angle() / raster.step, pixels / 8)}));
    const int index = static_cast<int>(wanted);
    const auto weight = static_cast<float>(smoothstep(0.25, 0.75, wanted - index));
    if (weight == 0 || weight == 1) return {.finer = level(index + static_cast<int>(weight))};
    return {level(index), level(index + 1), weight};
}

Image gaussian_blurred_view(const Environment& environment, const Raster& raster, double sigma,
                            const Flow& flow) {
    constexpr double coarse_sigma = 4;
    const double factor = std::max(1.0, sigma / raster.step / coarse_sigma);
    const Kernel kernel = Kernel::gaussian(sigma / raster.step / factor);
    const SharpView sharp{environment, raster.coarser(factor, kernel.half_width + 2), true, flow};
    return magnified(convolved(sharp.make(), kernel), factor, raster.width, raster.height);
}

}  // namespace rainshot
