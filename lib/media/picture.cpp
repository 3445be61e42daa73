#include "media/picture.h"

#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "media/stored_picture.h"

namespace rainshot {
namespace {

using Pixel = std::array<float, 3>;

/// Infinity becomes the largest half float. Finite light may be brighter, as a sun often is, but
/// not so bright that sums of it overflow.
float sanitised(float light) {
    if (light == std::numeric_limits<float>::infinity()) return 65504;
    return light > 0 ? std::min(light, 1e12F) : 0;
}

/// Turns one stored pixel into light over black, still in the file's primaries.
template <class Sample>
class Decoder {
public:
    explicit Decoder(const StoredPicture& stored) : stored_(stored) {
        for (int c = 0; c < 3; ++c) {
            tables_[c].resize(white + 1);
            for (int code = 0; code <= white; ++code) {
                tables_[c][code] = sanitised(stored.colour_space.curves[c](1.0F * code / white));
            }
        }
    }

    Pixel operator()(const Sample* pixel) const {
        const int64_t alpha = stored_.alpha ? pixel[*stored_.alpha] : white;
        if (alpha == 0) return {};
        Pixel light;
        for (int c = 0; c < 3; ++c) {
            int64_t code = pixel[stored_.rgb[c]];
            if (alpha < white && stored_.premultiplied) {
                code = std::min(white, (code * white + alpha / 2) / alpha);
            }
            light[c] = alpha < white ? tables_[c][code] * alpha / white : tables_[c][code];
        }
        return light;
    }

private:
    static constexpr int64_t white = std::numeric_limits<Sample>::max();
    const StoredPicture& stored_;
    std::array<std::vector<float>, 3> tables_;
};

template <>
class Decoder<float> {
public:
    explicit Decoder(const StoredPicture& stored) : stored_(stored) {}

    Pixel operator()(const float* pixel) const {
        const float cover = stored_.alpha && !stored_.premultiplied ? pixel[*stored_.alpha] : 1;
        const auto light = [&](int c) { return sanitised(pixel[stored_.rgb[c]] * cover); };
        return {light(0), light(1), light(2)};
    }

private:
    const StoredPicture& stored_;
};

/// Colours outside Rec.709 lose their negative part.
Pixel transformed(const ColourSpace::Matrix& matrix, const Pixel& light) {
    const auto row = [&](int c) {
        return sanitised(matrix[c][0] * light[0] + matrix[c][1] * light[1] +
                         matrix[c][2] * light[2]);
    };
    return {row(0), row(1), row(2)};
}

template <class Sample>
Image decoded(const StoredPicture& stored, const std::vector<Sample>& samples) {
    const Decoder<Sample> decode(stored);
    const auto& matrix = stored.colour_space.to_rec709;
    const Window& data = stored.data;
    const int left = std::clamp<int64_t>(data.x, 0, stored.width);
    const int right = std::clamp<int64_t>(data.x + data.width, 0, stored.width);
    const int top = std::clamp<int64_t>(data.y, 0, stored.height);
    const int bottom = std::clamp<int64_t>(data.y + data.height, 0, stored.height);

    Image image(stored.width, stored.height);
    tbb::parallel_for(top, bottom, [&](int y) {
        const Sample* row = &samples[(y - data.y) * data.width * stored.channels];
        for (int x = left; x < right; ++x) {
            Pixel light = decode(row + (x - data.x) * stored.channels);
            if (matrix) light = transformed(*matrix, light);
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = light[c];
        }
    });
    return image;
}

/// EXIF orientations 5 to 8 swap rows with columns; the mirrors are of the stored axes.
Image upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool swap = orientation >= 5;
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirror_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int width = stored.width();
    const int height = stored.height();

    Image image = swap ? Image(height, width) : Image(width, height);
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

Picture picture_of(const StoredPicture& stored) {
    Image image =
        std::visit([&](const auto& samples) { return decoded(stored, samples); }, stored.samples);
    return {.image = upright(std::move(image), stored.orientation),
            .hdr = std::holds_alternative<std::vector<float>>(stored.samples)};
}

}  // namespace

Picture read_picture(const std::filesystem::path& file) {
    return picture_of(read_stored_picture(file));
}

Frame read_frame(const std::filesystem::path& file, int number) {
    const StoredPicture stored = read_stored_picture(file);
    Picture picture = picture_of(stored);
    Frame frame;
    frame.number = number;
    frame.colour = std::move(picture.image);
    frame.roll_off = stored.notes.roll_off.value_or(picture.hdr);
    return frame;
}

}  // namespace rainshot
