#pragma once

#include <optional>

#include "base/image/image.h"

namespace rainshot {

/// Brightens small clipped lights by up to `stops`, in the colour of their glow. Large bright
/// areas, such as a white sky, are left alone.
void restore_highlights(Image& image, double stops);

/// An estimate of what clipping took from a picture's lamps, at its size.
struct LostLight {
    Image small_lamps;
    Image all_lamps;
};

/// None by day, when white is snow, paint or sky. `thumbnail` is the same picture, smaller.
std::optional<LostLight> lost_light(const Image& picture, const Image& thumbnail);

}  // namespace rainshot
