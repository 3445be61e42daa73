#pragma once

#include "base/image/image.h"
#include "base/image/kernel.h"

namespace rainshot {

/// How a lens scatters light: level within `core`, then falling as the distance to the power
/// -`power`, and fading to nothing just beyond `half_width`.
Kernel scatter_kernel(double core, double power, int half_width);

/// Scatters `fraction` of each pixel's light into a glow, whose radius is `size` of the width.
Image bloomed(Image image, double fraction, double size);

}  // namespace rainshot
