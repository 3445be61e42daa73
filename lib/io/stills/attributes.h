#pragma once

#include "io/stills/image_library.h"
#include "io/stills/picture_file.h"

// Between the attributes in OpenImageIO's headers and our own Metadata.
namespace rainshot {

/// The stored size and pixel aspect are left for the caller.
PictureTags tags_in(const OIIO::ImageSpec& header, bool exr);

/// Puts the timecode, the reel and the other attributes in an EXR's header.
void record(const Metadata& metadata, FrameRate rate, OIIO::ImageSpec& header);

/// FFmpeg calls every DPX linear, and leaves pixels where its timecode should be.
inline bool written_by_ffmpeg(const OIIO::ImageSpec& header) {
    const std::string software = header.get_string_attribute("Software");
    const bool short_header = header.get_string_attribute("dpx:Version") == "V1.0" &&
                              header.get_string_attribute("dpx:Colorimetric") == "Linear";
    return software.starts_with("Lavc") || (software.empty() && short_header);
}

}  // namespace rainshot
