#pragma once

#include <array>
#include <vector>

#include "base/image/image.h"
#include "base/image/row_transform.h"

namespace rainshot {

/// Colour planes and an optional alpha, none of which it owns. The colours are premultiplied.
struct RgbaView {
    std::array<const Plane*, 3> rgb{};
    const Plane* alpha = nullptr;

    RgbaView() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): an image is its own opaque view.
    RgbaView(const Image& image) : rgb{&image[0], &image[1], &image[2]} {}

    int width() const { return rgb[0]->width(); }
    int height() const { return rgb[0]->height(); }
    /// For a format with no alpha.
    RgbaView over_black() const {
        RgbaView opaque = *this;
        opaque.alpha = nullptr;
        return opaque;
    }
};

/// How linear light becomes display values.
struct DisplayTransform {
    bool roll_off = false;  ///< Compress highlights instead of clipping them at 1.
    RowTransform view{};    ///< If set, takes the place of the highlights and the sRGB curve.
    bool dither = true;
};

using RgbRow = std::array<const float*, 3>;

/// Rows of an image, unpremultiplied and put through the transform's `view`. With neither an alpha
/// nor a view, nothing is copied.
class StraightRows {
public:
    StraightRows(const RgbaView& rgba, const DisplayTransform& transform)
        : rgba_(rgba), transform_(transform) {}

    /// The row is indexed by x, and is valid from `left` to `right` until the next call.
    RgbRow row(int y, int left, int right);

private:
    const RgbaView& rgba_;
    const DisplayTransform& transform_;
    std::array<std::vector<float>, 3> scratch_;
};

}  // namespace rainshot
