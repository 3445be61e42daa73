#pragma once

#include <algorithm>
#include <cmath>

#include "light/optics/camera.h"

namespace rainshot {

inline bool pane_in_focus(const Camera& camera) {
    return camera.pane_blur() <= camera.raster.step / 2;
}

/// Where to draw what lies on the pane, sharp, before a LensBlur of the camera's `pane_shift`.
inline Raster pane_raster(const Camera& camera) {
    if (pane_in_focus(camera)) return camera.raster;
    // The raster is made coarser until the blur's radius is at most this many of its pixels.
    constexpr double widest_blur = 12;
    const double radius = camera.pane_blur() / camera.raster.step;
    // Powers of two and a fixed margin, so that a focus pull keeps its tiles from frame to frame.
    const double factor = std::exp2(std::max(0.0, std::ceil(std::log2(radius / widest_blur))));
    return camera.raster.coarser(factor, tile_size);
}

}  // namespace rainshot
