#pragma once

#include "world/world.h"

namespace rainshot {

/// The world through `raster`, each point spread over a disc of this radius in slope. Wide blurs
/// are made on coarser pixels, so the cost does not grow with the radius.
Image disc_blurred_view(const World& world, const Raster& raster, double radius);

/// The same for a Gaussian.
Image gaussian_blurred_view(const World& world, const Raster& raster, double sigma);

}  // namespace rainshot
