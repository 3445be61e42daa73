#pragma once

#include <span>

#include "base/core/cache.h"
#include "light/optics/camera.h"

namespace rainshot {

/// Spreads sharp pictures over the lens's opening. It keeps its kernels while the lens stays.
class LensBlur {
public:
    /// `sharp` lies on `raster`, which is `coarser` than the camera's, and `blurred` gets the
    /// frame's size. `radius` is in slope; a negative one turns the opening half round.
    void apply(const Camera& camera, double radius, const Raster& raster,
               std::span<const Plane> sharp, std::span<Plane> blurred);

private:
    Cache<KernelGrid> kernels_;
};

}  // namespace rainshot
