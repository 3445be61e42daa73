#include "io/stills/exr_layer.h"

#include "base/image/resample.h"
#include "io/color/linearise.h"

namespace rainshot {
namespace {

/// A mean of two ids, or of two places in an STMap, would be neither.
Plane nearest(const Plane& plane, std::array<int, 2> size, float gain) {
    const auto source = [](int64_t index, int64_t from, int64_t to) {
        return static_cast<int>((2 * index + 1) * from / (2 * to));
    };
    Plane result = Plane::unfilled(size[0], size[1]);
    for (int y = 0; y < size[1]; ++y) {
        const float* row = plane.row(source(y, plane.height(), size[1]));
        for (int x = 0; x < size[0]; ++x)
            result.at(x, y) = gain * row[source(x, plane.width(), size[0])];
    }
    return result;
}

}  // namespace

ExrLayer::ExrLayer(std::optional<Pass> of_pass, std::vector<const Plane*> source,
                   std::array<int, 2> size, const std::optional<ColourSpace::Matrix>& from_rec709)
    : pass(of_pass), planes(std::move(source)) {
    const std::array shown{planes[0]->width(), planes[0]->height()};
    const bool convert = from_rec709 && is_light();
    if (size == shown && !convert) return;

    for (size_t c = 0; c < planes.size(); ++c) {
        if (size == shown) {
            changed_.push_back(*planes[c]);
        } else if (is_light() || pass == Pass::mask) {
            changed_.push_back(reduced(*planes[c], size[0], size[1]));
        } else {
            const bool in_pixels = pass == Pass::motion && c < 2;
            changed_.push_back(
                nearest(*planes[c], size, in_pixels ? 1.0F * size[c] / shown[c] : 1));
        }
    }
    for (int y = 0; convert && y < size[1]; ++y) {
        transform_row(*from_rec709, {changed_[0].row(y), changed_[1].row(y), changed_[2].row(y)},
                      size[0]);
    }
    for (size_t c = 0; c < planes.size(); ++c) planes[c] = &changed_[c];
}

}  // namespace rainshot
