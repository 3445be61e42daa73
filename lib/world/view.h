#pragma once

#include "world/world.h"

namespace rainshot {

/// The world through `raster`, in focus.
Image sharp_view(const World& world, const Raster& raster);

/// The world as the camera's lens blurs it. Wide blurs are made on coarser pixels, so the cost does
/// not grow with the radius.
Image lens_blurred_view(const World& world, const Camera& camera);

/// The same for a Gaussian.
Image gaussian_blurred_view(const World& world, const Raster& raster, double sigma);

}  // namespace rainshot
