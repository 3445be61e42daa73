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

/// Primaries that EXRs are tagged with.
struct Gamut {
    std::string_view linear_name;   ///< What a shot calls its linear space.
    std::string_view interop_name;  ///< The middle word of a `colorInteropID`.
    Chromaticities xy;
};

/// Null if there is none of that name.
const Gamut* gamut_named(std::string_view linear_name);

/// From a `colorInteropID` such as "lin_ap1_scene". None for one that we do not know.
std::optional<ColourSpace> colour_space_of_interop_id(std::string_view id);

/// The spaces that a shot can name without an OpenColorIO config.
std::vector<std::string_view> colour_space_names();
std::optional<ColourSpace> colour_space_named(std::string_view name);

}  // namespace rainshot
