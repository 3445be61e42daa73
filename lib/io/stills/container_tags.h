#pragma once

#include <filesystem>
#include <string_view>

#include "io/stills/image_library.h"

// These add to a header what OpenImageIO does not report: profiles, colour tags and orientation.
namespace rainshot {

/// The primaries and the transfer curve, as code points of ITU-T H.273.
inline constexpr const char* codes_attribute = "rainshot:codes";
inline constexpr OIIO::TypeDesc codes_type(OIIO::TypeDesc::INT, 2);

void add_exif(std::string_view exif, OIIO::ImageSpec& header);
void add_webp_tags(const std::filesystem::path& file, OIIO::ImageSpec& header);
void add_heif_tags(const std::filesystem::path& file, OIIO::ImageSpec& header);

}  // namespace rainshot
