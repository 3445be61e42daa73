#pragma once

#include "base/image/image.h"
#include "light/optics/flow.h"

namespace rainshot {

/// Gives each pixel of a picture on `raster` the mean along its streak.
Image motion_blurred(Image image, const Raster& raster, const Flow& flow);

}  // namespace rainshot
