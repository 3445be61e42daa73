#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/image/row_transform.h"
#include "base/image/transfer.h"

namespace rainshot {

/// How a file's values become linear Rec.709: `curves`, then `convert`, then `to_rec709`.
/// By default, sRGB.
struct ColourSpace {
    /// From a display value in 0..1 to light. Empty where the values are light already.
    using Decode = std::function<float(float)>;
    using Matrix = std::array<std::array<float, 3>, 3>;

    std::vector<Decode> curves{srgb_decode};  ///< One for all channels, or one for each.
    /// Row-major. None when the primaries are Rec.709's already.
    std::optional<Matrix> to_rec709;
    /// For a space that curves and a matrix cannot express.
    RowTransform convert;
    bool hdr = false;  ///< Values in 0..1 can decode to light above white.
    /// For a space that a shot names: it changes whenever the conversion does.
    std::string identity{};

    const Decode& curve(int channel) const { return curves[channel % curves.size()]; }
    bool is_curves_alone() const { return !convert && !to_rec709; }
};

/// The CIE x and y of red, green, blue and white.
using Chromaticities = std::array<float, 8>;

/// A space with one curve for all channels. Throws Error for impossible chromaticities.
ColourSpace colour_space_of(const ColourSpace::Decode& curve,
                            const std::optional<Chromaticities>& xy = {});

/// From linear Rec.709 to the linear space of `xy`. None if they are the same.
std::optional<ColourSpace::Matrix> matrix_from_rec709(const Chromaticities& xy);

/// From an ICC profile. Throws Error, naming it, when curves and a matrix cannot express it.
ColourSpace colour_space_of_profile(std::span<const uint8_t> icc);

}  // namespace rainshot
