#pragma once

#include <array>
#include <cstdint>

#include "base/image/image.h"

namespace rainshot {

/// How stored pixels are meant to be seen.
struct Presentation {
    int orientation = 1;      ///< As in EXIF.
    double pixel_aspect = 1;  ///< A stored pixel's width over its height.

    /// The size when upright and in square pixels. Throws Error if it is too large.
    std::array<int, 2> shown_size(int width, int height) const;

    bool operator==(const Presentation&) const = default;
};

/// Throws Error for a picture that is empty or too large.
void check_picture_size(int64_t width, int64_t height);

/// Makes the pixels square, and turns the image upright.
Image as_shown(Image stored, const Presentation& presentation);

}  // namespace rainshot
