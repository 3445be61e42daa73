#include "io/color/linearise.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace rainshot {
namespace {

/// Infinity becomes the largest half float. Finite light may be brighter, as a sun often is, but
/// not so bright that sums of it overflow. Negative values stay: they are colours outside the
/// gamut, or the grain in a plate's blacks.
float sanitised(float light) {
    if (std::isfinite(light)) return std::clamp(light, -1e12F, 1e12F);
    return light > 0 ? 65504 : 0;
}

}  // namespace

TransferLut::TransferLut(const ColourSpace& space, int white) {
    for (const ColourSpace::Decode& curve : space.curves) {
        std::vector<float>& table = tables_.emplace_back(white + 1);
        for (int code = 0; code <= white; ++code) {
            const float value = 1.0F * code / white;
            table[code] = curve ? sanitised(curve(value)) : value;
        }
    }
    if (std::ranges::count(tables_, tables_[0]) == std::ssize(tables_)) tables_.resize(1);
}

void sanitise(float* light, int count) {
    for (int x = 0; x < count; ++x) light[x] = sanitised(light[x]);
}

void transform_row(ColourSpace::Matrix matrix, std::array<float*, 3> rows, int width) {
    for (int x = 0; x < width; ++x) {
        const std::array light{rows[0][x], rows[1][x], rows[2][x]};
        for (int c = 0; c < 3; ++c) {
            rows[c][x] =
                matrix[c][0] * light[0] + matrix[c][1] * light[1] + matrix[c][2] * light[2];
        }
    }
}

bool is_opaque(const Plane& alpha) {
    for (int y = 0; y < alpha.height(); ++y) {
        if (std::any_of(alpha.row(y), alpha.row(y) + alpha.width(), [](float a) { return a < 1; }))
            return false;
    }
    return true;
}

void finish_colour(Image& image, const ColourSpace& space, const Plane* alpha) {
    const int width = image.width();
    tbb::parallel_for(0, image.height(), [&](int y) {
        const std::array rows{image[0].row(y), image[1].row(y), image[2].row(y)};
        if (space.convert) space.convert(rows, width);
        if (space.to_rec709) transform_row(*space.to_rec709, rows, width);
        for (float* row : rows) {
            if (alpha != nullptr)
                std::transform(row, row + width, alpha->row(y), row, std::multiplies());
            sanitise(row, width);
        }
    });
}

}  // namespace rainshot
