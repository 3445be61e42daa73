#include "io/input/presentation.h"

#include <fmt/format.h>
#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

#include <cmath>

#include "base/core/error.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

bool swaps_axes(int orientation) {
    return orientation >= 5 && orientation <= 8;
}

/// EXIF orientations 5 to 8 swap rows with columns; the mirrors are of the stored axes.
Image upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool swap = swaps_axes(orientation);
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirror_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int width = stored.width();
    const int height = stored.height();

    Image image = Image::unfilled(swap ? height : width, swap ? width : height);
    using Block = tbb::blocked_range2d<int>;
    const auto copy = [&](const Block& block) {
        for (int y = block.rows().begin(); y < block.rows().end(); ++y) {
            for (int x = block.cols().begin(); x < block.cols().end(); ++x) {
                const int u = mirror_x ? width - 1 - x : x;
                const int v = mirror_y ? height - 1 - y : y;
                for (int c = 0; c < 3; ++c) {
                    (swap ? image[c].at(v, u) : image[c].at(u, v)) = stored[c].at(x, y);
                }
            }
        }
    };
    // Small blocks keep the column-wise side of a swap in the cache.
    tbb::parallel_for(Block(0, height, 64, 0, width, 64), copy, tbb::simple_partitioner());
    return image;
}

/// Each pixel is the mean of the stored ones by their share of its area. Unlike interpolation, this
/// is undone exactly by squeezing again, if the stretch is a whole number.
Image stretched_to(const Image& stored, int width) {
    const int64_t from = stored.width();
    Image image = Image::unfilled(width, stored.height());
    tbb::parallel_for(0, stored.height(), [&](int y) {
        for (int x = 0; x < width; ++x) {
            const int64_t left = x * from / width;
            const int64_t right = std::min(left + 1, from - 1);
            const float share =
                1.0F * std::max<int64_t>((x + 1) * from - (left + 1) * width, 0) / from;
            for (int c = 0; c < 3; ++c) {
                const float* row = stored[c].row(y);
                image[c].at(x, y) = row[left] + share * (row[right] - row[left]);
            }
        }
    });
    return image;
}

int square_pixel_width(int width, int height, double pixel_aspect) {
    if (std::abs(pixel_aspect - 1) * width < 1) return width;
    if (std::isnan(pixel_aspect) || pixel_aspect < 0.1 || pixel_aspect > 10) {
        throw Error(
            fmt::format("the pixel aspect ratio is {:g}, not from 0.1 to 10", pixel_aspect));
    }
    // Even, so that a movie of the same size can be written.
    const int64_t stretched = 2 * std::llround(width * pixel_aspect / 2);
    check_picture_size(stretched, height);
    return static_cast<int>(stretched);
}

}  // namespace

std::array<int, 2> Presentation::shown_size(int width, int height) const {
    check_picture_size(width, height);
    const int stretched = square_pixel_width(width, height, pixel_aspect);
    return swaps_axes(orientation) ? std::array{height, stretched} : std::array{stretched, height};
}

void Presentation::record(int width, int height, Metadata& metadata) const {
    const bool swap = swaps_axes(orientation);
    metadata.stored_width = swap ? height : width;
    metadata.stored_height = swap ? width : height;
    if (square_pixel_width(width, height, pixel_aspect) != width)
        metadata.pixel_aspect = swap ? 1 / pixel_aspect : pixel_aspect;
}

std::optional<std::array<int, 2>> anamorphic_size(const Metadata& plate, int width, int height) {
    const int across = plate.stored_width;
    const int down = plate.stored_height;
    if (plate.pixel_aspect == 1) return std::nullopt;
    // The stretched width was rounded to an even number.
    if (height != down || std::abs(width - across * plate.pixel_aspect) > 1.01) return std::nullopt;
    return std::array{across, down};
}

void check_picture_size(int64_t width, int64_t height) {
    // 16384x16384, which is 3 GB as floats.
    constexpr int64_t max_pixels = int64_t{1} << 28;
    if (width < 1 || height < 1 || width * height > max_pixels) {
        throw Error(fmt::format("the picture is {}x{}; the most is {} megapixels", width, height,
                                max_pixels / 1'000'000));
    }
}

Picture as_shown(Picture stored, const Presentation& presentation) {
    if (presentation == Presentation()) return stored;
    const auto shown = [&](Image image) {
        const int width =
            square_pixel_width(image.width(), image.height(), presentation.pixel_aspect);
        if (width > image.width()) image = stretched_to(image, width);
        if (width < image.width()) image = reduced(image, width, image.height());
        return upright(std::move(image), presentation.orientation);
    };
    stored.image = shown(std::move(stored.image));
    if (stored.alpha.empty()) return stored;
    Image grey;
    grey.channels.fill(stored.alpha);
    stored.alpha = std::move(shown(std::move(grey))[0]);
    return stored;
}

}  // namespace rainshot
