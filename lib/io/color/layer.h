#pragma once

#include <array>
#include <vector>

#include "base/image/image.h"
#include "base/image/row_transform.h"

namespace rainshot {

/// Planes to show, which it does not own. With an alpha, the colours are premultiplied.
struct Layer {
    std::array<const Plane*, 3> rgb{};
    const Plane* alpha = nullptr;

    Layer() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): an image is an opaque layer.
    Layer(const Image& image) : rgb{&image[0], &image[1], &image[2]} {}

    int width() const { return rgb[0]->width(); }
    int height() const { return rgb[0]->height(); }
    /// For a format with no alpha.
    Layer over_black() const {
        Layer opaque = *this;
        opaque.alpha = nullptr;
        return opaque;
    }
};

/// How a layer's values become a display's.
struct Look {
    bool roll_off = false;  ///< Compress highlights instead of clipping them at 1.
    RowTransform view{};    ///< If set, takes the place of the highlights and the sRGB curve.
    bool dither = true;
};

using RgbRow = std::array<const float*, 3>;

/// A layer's rows, divided by its alpha and put through the view. With neither, nothing is copied.
class LayerRows {
public:
    LayerRows(const Layer& layer, const Look& look) : layer_(layer), look_(look) {}

    /// Indexed by x, and good from `left` to `right` until the next call.
    RgbRow row(int y, int left, int right);

private:
    const Layer& layer_;
    const Look& look_;
    std::array<std::vector<float>, 3> scratch_;
};

}  // namespace rainshot
