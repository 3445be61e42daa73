#include "light/environment/room_plate.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/image/pixels.h"
#include "base/image/resample.h"
#include "light/environment/photograph.h"

namespace rainshot {
namespace {

/// It is 1 where all within `radius` is pure glass, since no matte fits its plate exactly.
Plane interior_of(const Plane& glass, int radius) {
    const int width = glass.width();
    Plane interior = Plane::unfilled(width, glass.height());
    tbb::parallel_for(0, glass.height(), [&](int y) {
        Eigen::ArrayXf least = Eigen::ArrayXf::Ones(width + 2 * radius);
        for (int j = std::max(y - radius, 0); j <= std::min(y + radius, glass.height() - 1); ++j)
            least.segment(radius, width) = least.segment(radius, width).min(row_of(glass, j));
        auto row = row_of(interior, y);
        row.setOnes();
        for (int i = 0; i <= 2 * radius; ++i) row = row.min(least.segment(i, width));
        row = (row == 1).cast<float>();
    });
    return interior;
}

/// Premultiplied colours and their weight. The weights span too many decades for floats.
using Weighted = Eigen::Array<double, 4, Eigen::Dynamic>;

/// Spreads each cell by a two-sided exponential, with these lengths in cells.
Weighted spread(Weighted cells, int columns, const Vec2& lengths) {
    const auto rows = static_cast<int>(cells.cols() / columns);
    const auto run = [&](int first, int step, int count, double kept) {
        Eigen::Array4d sum = Eigen::Array4d::Zero();
        for (int i = 0; i < count; ++i)
            cells.col(first + i * step) = sum = sum * kept + cells.col(first + i * step);
    };
    const Vec2 kept = (-lengths.array().inverse()).exp();
    for (int y = 0; y < rows; ++y) {
        run(y * columns, 1, columns, kept.x());
        run((y + 1) * columns - 1, -1, columns, kept.x());
    }
    for (int x = 0; x < columns; ++x) {
        run(x, columns, rows, kept.y());
        run((rows - 1) * columns + x, -columns, rows, kept.y());
    }
    return cells * (1 - kept.array()).square().prod();
}

/// Near the glass it carries on what is nearest. Further away it carries on sideways, as a horizon
/// does.
Image continuation_of(const Image& plate, const Plane& interior) {
    const double factor = std::max(1.0, std::max(plate.width(), plate.height()) / 320.0);
    const auto columns = static_cast<int>(std::ceil(plate.width() / factor));
    const auto rows = static_cast<int>(std::ceil(plate.height() / factor));
    Weighted cells(4, columns * rows);
    tbb::parallel_for(0, 4, [&](int c) {
        Plane masked = interior;
        for (int y = 0; c < 3 && y < plate.height(); ++y) row_of(masked, y) *= row_of(plate[c], y);
        const Plane small = reduced(masked, columns, rows);
        for (int i = 0; i < cells.cols(); ++i) cells(c, i) = small.at(i % columns, i / columns);
    });
    const Weighted sum =
        spread(cells, columns, {1, 0.7}) + 0.01 * spread(cells, columns, {25, 1.5});
    Image small = Image::unfilled(columns, rows);
    for (int i = 0; i < sum.cols(); ++i) {
        const Eigen::Array3d colour = sum.col(i).head<3>() / std::max(sum(3, i), 1e-300);
        set_colour(small, i % columns, i / columns, colour.cast<float>());
    }
    return magnified(small, factor, plate.width(), plate.height());
}

}  // namespace

SplitPlate split_plate(Picture plate, Plane glass, bool replaced) {
    Image& pixels = plate.image;
    const Plane interior = interior_of(glass, std::max(2, pixels.width() / 900));
    Image view = continuation_of(pixels, interior);
    const double grain = grain_of(pixels, interior);
    const double gain = plate.hdr ? 1 : hidden_gain_of(pixels, interior);
    // A view that is burnt out glows over whatever is in front of it.
    const double softness = softness_of(pixels, interior) + 0.12 * std::log2(gain);
    tbb::parallel_for(0, pixels.height(), [&](int y) {
        for (int c = 0; c < 3; ++c) {
            auto seen = row_of(view[c], y);
            seen = (row_of(interior, y) > 0).select(row_of(pixels[c], y), seen);
            auto room = row_of(pixels[c], y);
            const auto share = row_of(glass, y);
            room -= share * seen;
            if (replaced) room *= 1 - share.square().square();
        }
    });
    return {{std::move(pixels), std::move(glass), softness, grain, gain, plate.hdr, plate.metadata},
            {std::move(view), plate.hdr}};
}

RoomPlate RoomPlate::reframed(int width, int height) const {
    const double ratio = std::min(static_cast<double>(room.width()) / width,
                                  static_cast<double>(room.height()) / height);
    // A smaller frame averages the grain, and a larger one cannot show it so fine.
    return {rainshot::reframed(room, ratio, width, height),
            rainshot::reframed(glass, ratio, width, height),
            softness / ratio,
            grain * std::min(ratio, 1 / ratio),
            hidden_gain,
            hdr,
            metadata};
}

Plane coverage_of(const Quad& corners, int width, int height) {
    Plane coverage(width, height, 1);
    const Eigen::ArrayXf centres = Eigen::ArrayXf::LinSpaced(width, 0.5F, width - 0.5F);
    tbb::parallel_for(0, height, [&](int y) {
        for (size_t i = 0; i < corners.size(); ++i) {
            const Vec2 inward = perpendicular(corners[(i + 1) % 4] - corners[i]).normalized();
            const auto at_left =
                static_cast<float>(inward.dot(Vec2(0, y + 0.5) - corners[i]) + 0.5);
            row_of(coverage, y) *=
                (centres * static_cast<float>(inward.x()) + at_left).max(0).min(1);
        }
    });
    return coverage;
}

}  // namespace rainshot
