#pragma once

#include <span>

#include "base/image/image.h"

namespace rainshot {

/// Scatters `share` of each pixel's light into a glow of about `radius` pixels, as a lens does.
/// `change` gets what was added, unless it is empty.
void add_bloom(Image& image, double share, double radius, std::span<Plane> change);

}  // namespace rainshot
