#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/image/image.h"

namespace rainshot {

/// How stored pixels are meant to be seen.
struct Presentation {
    int orientation = 1;      ///< As in EXIF.
    double pixel_aspect = 1;  ///< A stored pixel's width over its height.

    /// The size when upright and in square pixels. Throws Error if it is too large.
    std::array<int, 2> shown_size(int width, int height) const;

    /// Notes the stored size and pixel aspect, as they are once upright.
    void record(int width, int height, Metadata& metadata) const;

    bool operator==(const Presentation&) const = default;
};

/// The size that a plate of non-square pixels is stored at, if `width` by `height` is the size that
/// it is shown at. A frame of that size can be written as its plate was.
std::optional<std::array<int, 2>> anamorphic_size(const Metadata& plate, int width, int height);

/// Throws Error for a picture that is empty or too large.
void check_picture_size(int64_t width, int64_t height);

/// Makes the pixels square, and turns the picture upright.
Picture as_shown(Picture stored, const Presentation& presentation);

}  // namespace rainshot
