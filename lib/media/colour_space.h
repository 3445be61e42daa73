#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "image/transfer.h"

namespace rainshot {

/// How a file's values become linear Rec.709. By default, sRGB.
struct ColourSpace {
    using Decode = std::function<float(float)>;
    using Matrix = std::array<std::array<float, 3>, 3>;

    /// From a display value in 0..1 to light, for each channel.
    std::array<Decode, 3> curves{srgb_decode, srgb_decode, srgb_decode};
    /// By rows. None when the primaries are Rec.709's already.
    std::optional<Matrix> to_rec709;
};

/// From an ICC profile. Throws Error, naming it, when curves and a matrix cannot express it.
ColourSpace colour_space_of_profile(std::span<const uint8_t> icc);

/// From the CIE x and y of red, green, blue and white. Throws Error.
ColourSpace colour_space_of_chromaticities(const std::array<float, 8>& xy);

}  // namespace rainshot
