#include "media/picture.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "media/stored_picture.h"

namespace rainshot {
namespace {

struct Pixel {
    std::array<float, 3> light{};
    float cover = 1;
};

/// Takes one stored pixel through its curves. `cover` is what that light must yet be multiplied by.
template <class Sample>
class Decoder {
public:
    explicit Decoder(const StoredPicture& stored) : stored_(stored) {
        for (int c = 0; c < 3; ++c) tables_[c] = light_table(stored.colour_space, c, white);
    }

    Pixel operator()(const Sample* pixel) const {
        const int64_t alpha = stored_.alpha ? pixel[*stored_.alpha] : white;
        Pixel result{.cover = 1.0F * alpha / white};
        for (int c = 0; c < 3; ++c) {
            int64_t code = pixel[stored_.rgb[c]];
            if (alpha > 0 && alpha < white && stored_.premultiplied) {
                code = std::min(white, (code * white + alpha / 2) / alpha);
            }
            result.light[c] = tables_[c][code];
        }
        return result;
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
        Pixel result{.cover = stored_.alpha && !stored_.premultiplied ? pixel[*stored_.alpha] : 1};
        for (int c = 0; c < 3; ++c) {
            result.light[c] = stored_.colour_space.decoded(c, pixel[stored_.rgb[c]]);
        }
        return result;
    }

private:
    const StoredPicture& stored_;
};

template <class Sample>
Image decoded(const StoredPicture& stored, const std::vector<Sample>& samples) {
    const Decoder<Sample> decode(stored);
    const Window& data = stored.data;
    const int left = std::clamp<int64_t>(data.x, 0, stored.width);
    const int right = std::clamp<int64_t>(data.x + data.width, 0, stored.width);
    const int top = std::clamp<int64_t>(data.y, 0, stored.height);
    const int bottom = std::clamp<int64_t>(data.y + data.height, 0, stored.height);

    Image image(stored.width, stored.height);
    const bool partial = right - left < stored.width || bottom - top < stored.height;
    Plane cover = stored.alpha || partial ? Plane(stored.width, stored.height) : Plane();
    tbb::parallel_for(top, bottom, [&](int y) {
        const Sample* row = &samples[(y - data.y) * data.width * stored.channels];
        for (int x = left; x < right; ++x) {
            const Pixel pixel = decode(row + (x - data.x) * stored.channels);
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = pixel.light[c];
            if (!cover.empty()) cover.at(x, y) = pixel.cover;
        }
    });
    finish_colour(image, stored.colour_space, cover);
    return image;
}

Picture picture_of(const StoredPicture& stored) {
    Image image =
        std::visit([&](const auto& samples) { return decoded(stored, samples); }, stored.samples);
    const bool stores_light = std::holds_alternative<std::vector<float>>(stored.samples) &&
                              !stored.colour_space.curves[0];
    return {.image = as_shown(std::move(image), stored.presentation),
            .hdr = stores_light || stored.colour_space.hdr};
}

/// Read as a linear grey picture, so that it is placed and turned as the colours are.
Plane alpha_of(StoredPicture stored) {
    if (!stored.alpha) return {};
    stored.rgb.fill(*stored.alpha);
    stored.alpha.reset();
    stored.colour_space = {.curves = {}};
    return std::move(picture_of(stored).image[0]);
}

}  // namespace

Picture read_picture(const std::filesystem::path& file, const std::optional<ColourSpace>& space) {
    return picture_of(read_stored_picture(file, space));
}

Frame read_frame(const std::filesystem::path& file, int number) {
    StoredPicture stored = read_stored_picture(file);
    Picture picture = picture_of(stored);
    Frame frame;
    frame.number = number;
    frame.colour = std::move(picture.image);
    frame.roll_off = stored.notes.roll_off.value_or(picture.hdr);
    frame.alpha = alpha_of(std::move(stored));
    return frame;
}

}  // namespace rainshot
