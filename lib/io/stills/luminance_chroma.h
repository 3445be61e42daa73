#pragma once

#include "io/stills/picture_readers.h"

namespace rainshot {

/// Reads as RGB an EXR of luminance and subsampled chroma, which OpenImageIO refuses.
Input luminance_chroma_reader();

}  // namespace rainshot
