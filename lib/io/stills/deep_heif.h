#pragma once

#include "io/stills/picture_readers.h"

namespace rainshot {

/// An open reader of all the bits of a HEIF or AVIF file, of which OpenImageIO keeps only 8. It is
/// null if the file has no more. `shallow` is what OpenImageIO found.
Input deep_heif_reader(const std::filesystem::path& file, const OIIO::ImageSpec& shallow);

}  // namespace rainshot
