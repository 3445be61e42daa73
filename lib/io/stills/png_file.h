#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/color/colour_space.h"

namespace rainshot {

/// What OpenImageIO does not report of a PNG.
class PngFile {
public:
    /// Throws Error if the file is damaged or cut short, which libpng would print about.
    explicit PngFile(const std::filesystem::path& file);

    /// From `cICP`, which outranks an ICC profile.
    std::optional<ColourSpace> coded_space() const;
    /// From `sRGB`, or `gAMA` and `cHRM`, which an ICC profile outranks.
    ColourSpace described_space() const;

    /// Empty if there is none.
    const std::string& exif() const { return exif_; }

private:
    /// The chunk of `type`, if there is one of that `size`.
    const std::string* find(const std::string& type, size_t size) const;

    std::map<std::string, std::string> chunks_;  ///< The long ones are left empty.
    std::string exif_;
};

}  // namespace rainshot
