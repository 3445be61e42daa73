#pragma once

#include "base/core/cache.h"
#include "light/environment/environment.h"
#include "light/optics/lens_blur.h"

namespace rainshot {

/// The world as a camera's lens blurs it. Wide blurs are made on coarser pixels, so the cost does
/// not grow with the radius.
class LensView {
public:
    Image operator()(const Environment& environment, const Camera& camera);

private:
    Cache<Image> sharp_;  ///< It lasts through much of a focus pull.
    LensBlur blur_;
};

/// The world through `raster`, each point spread by a Gaussian in slope.
Image gaussian_blurred_view(const Environment& environment, const Raster& raster, double sigma);

}  // namespace rainshot
