#pragma once

#include <array>
#include <vector>

#include "base/image/image.h"
#include "io/color/colour_space.h"

// The steps that stills and frames of movies share, once their samples are read.
namespace rainshot {

/// How stored pixels are meant to be seen.
struct Presentation {
    int orientation = 1;      ///< As in EXIF.
    double pixel_aspect = 1;  ///< A stored pixel's width over its height.

    /// Upright and in square pixels. Throws Error for a size that we could not hold.
    std::array<int, 2> shown_size(int width, int height) const;

    bool operator==(const Presentation&) const = default;
};

/// Throws Error for a size that we could not hold.
void check_picture_size(int64_t width, int64_t height);

/// The finite, non-negative light of each code from 0 to `white`, by a space's curves.
class LightTables {
public:
    LightTables() = default;
    LightTables(const ColourSpace& space, int white);

    const float* of(int channel) const { return tables_[channel % tables_.size()].data(); }

private:
    /// One for all channels if they are alike, as that stays in the cache.
    std::vector<std::vector<float>> tables_;
};

/// Makes light finite and non-negative.
void sanitise(float* light, int count);

/// Takes an image that has been through the curves of `space` to finite, non-negative Rec.709, and
/// lays it over black by any `cover`.
void finish_colour(Image& image, const ColourSpace& space, const Plane* cover);

Image as_shown(Image stored, const Presentation& presentation);

}  // namespace rainshot
