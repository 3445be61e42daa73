#include "light/optics/lens_blur.h"

#include <algorithm>

#include "base/core/random.h"
#include "base/image/convolve.h"
#include "base/image/resample.h"

namespace rainshot {

void LensBlur::apply(const Camera& camera, double radius, const Raster& raster,
                     std::span<const Plane> sharp, std::span<Plane> blurred) {
    const Raster& frame = camera.raster;
    const double factor = raster.step / frame.step;
    // Of the margin, only what magnifying needs is worked out.
    const int inset = (raster.width - frame.coarser(factor, factor == 1 ? 0 : 2).width) / 2;
    const KernelGrid& kernels = kernels_.get(hash_of(camera.hash(), raster.hash(), radius), [&] {
        return camera.aperture.kernels(raster.width - 2 * inset, raster.height - 2 * inset,
                                       radius / raster.step, camera.field_of({raster.step, 0}).x());
    });

    std::ranges::fill(blurred, Plane());
    // A sharp picture must come through unchanged.
    const bool blurs = kernels.corners.front().reach > 0;
    if (blurs) convolve(sharp, kernels, blurred, unseen_error, inset);
    if (blurs && factor == 1) return;
    for (size_t i = 0; i < sharp.size(); ++i)
        blurred[i] = magnified(blurs ? blurred[i] : sharp[i], factor, frame.width, frame.height);
}

}  // namespace rainshot
