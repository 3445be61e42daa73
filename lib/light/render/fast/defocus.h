#pragma once

#include <algorithm>
#include <cmath>

#include "base/image/image.h"
#include "light/optics/pane_view.h"

namespace rainshot {

inline bool pane_in_focus(const PaneView& view) {
    return std::abs(view.defocus()) <= view.camera.raster.step / 2;
}

/// Where to draw what lies on the pane, sharp, before a LensBlur of the view's `defocus`.
inline Raster pane_raster(const PaneView& view) {
    if (pane_in_focus(view)) return view.camera.raster;
    // The raster is made coarser until the blur's radius is at most this many of its pixels.
    constexpr double widest_blur = 12;
    const double radius = std::abs(view.defocus()) / view.camera.raster.step;
    // Powers of two and a fixed margin, so that a focus pull keeps its tiles from frame to frame.
    const double factor = std::exp2(std::max(0.0, std::ceil(std::log2(radius / widest_blur))));
    return view.camera.raster.coarser(factor, tile_size);
}

}  // namespace rainshot
