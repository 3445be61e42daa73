#pragma once

#include "base/image/image.h"

namespace rainshot {

/// Brightens small clipped lights by up to `stops`, in the colour of their glow. Large bright
/// areas, such as a white sky, are left alone.
void restore_highlights(Image& image, double stops);

}  // namespace rainshot
