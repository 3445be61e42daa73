#pragma once

#include <string_view>
#include <vector>

#include "io/color/colour_space.h"

namespace rainshot {

/// From the code points of ITU-T H.273, with which movies and PNGs are tagged. Throws an Error
/// that names any which we cannot convert.
ColourSpace colour_space_of_codes(int primaries, int transfer);

/// The power law that a file declares. Those that stand for "an ordinary display" give sRGB.
ColourSpace::Decode curve_of_gamma(float gamma);

/// The spaces that a shot can name without an OpenColorIO config.
std::vector<std::string_view> colour_space_names();
std::optional<ColourSpace> colour_space_named(std::string_view name);

}  // namespace rainshot
