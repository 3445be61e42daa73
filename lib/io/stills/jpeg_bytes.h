#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/color/colour_space.h"

namespace rainshot {

/// A JPEG without the stray bytes that some writers leave between its header's segments. libjpeg
/// reports only its first warning, so one about those bytes would hide any real damage. It
/// has the end marker too, which some phones leave out.
class JpegBytes {
public:
    explicit JpegBytes(const std::filesystem::path& file);

    std::string& bytes() { return bytes_; }
    /// Cameras declare Adobe RGB in an EXIF tag that OpenImageIO does not report.
    std::optional<ColourSpace> exif_space() const;

private:
    std::string bytes_;
    bool adobe_rgb_ = false;
};

}  // namespace rainshot
