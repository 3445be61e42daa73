#pragma once

#include "core/memo.h"
#include "optics/lens_blur.h"
#include "world/world.h"

namespace rainshot {

/// The world as a camera's lens blurs it. Wide blurs are made on coarser pixels, so the cost does
/// not grow with the radius.
class LensView {
public:
    Image operator()(const World& world, const Camera& camera);

private:
    Memo<Image> sharp_;  ///< It lasts through much of a focus pull.
    LensBlur blur_;
};

/// The world through `raster`, each point spread by a Gaussian in slope.
Image gaussian_blurred_view(const World& world, const Raster& raster, double sigma);

}  // namespace rainshot
