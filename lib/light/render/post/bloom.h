#pragma once

#include "light/render/pass_planes.h"

namespace rainshot {

/// Scatters some of each pixel's light into a glow, as a lens does.
struct Bloom {
    double fraction;  ///< Of the light.
    double size;      ///< The glow's radius over the frame's width.

    /// The `bloom` pass gets what was added.
    void apply(Image& image, const PassPlanes& passes) const;
};

}  // namespace rainshot
