#pragma once

#include "image/image.h"
#include "image/kernel.h"

namespace rainshot {

/// The weighted mean round each pixel, with the edges continued. For a kernel that is flat inside,
/// such as a disc, the cost follows its outline and not its area.
Plane convolved(const Plane& plane, const Kernel& kernel);
Image convolved(const Image& image, const Kernel& kernel);

}  // namespace rainshot
