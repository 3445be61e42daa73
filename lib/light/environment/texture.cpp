#include "light/environment/texture.h"

#include <algorithm>
#include <cmath>

#include "base/image/pixels.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

struct LinearTaps {
    int first;
    int second;
    float t;
};

LinearTaps locate(float place, int size, bool wrap) {
    // In steps of 1/128, so that rounding cannot blur a lookup at a texel's centre.
    constexpr int steps = 128;
    const int fixed =
        (static_cast<int>((std::clamp(place, 0.0F, 1.0F) * size + 0.5F) * (2 * steps)) + 1) / 2;
    const int first = fixed / steps - 1;
    const int second = first + 1;
    const int before_first = wrap ? size - 1 : 0;
    const int after_last = wrap ? 0 : size - 1;
    return {first < 0 ? before_first : first, second >= size ? after_last : second,
            static_cast<float>(fixed % steps) / steps};
}

}  // namespace

Texture::Texture(Picture picture)
    : hdr_(picture.hdr), panorama_(picture.panorama), metadata_(std::move(picture.metadata)) {
    levels_.push_back(std::move(picture.image));
    while (levels_.back().width() > 1 || levels_.back().height() > 1) {
        const Image& last = levels_.back();
        levels_.push_back(reduced(last, (last.width() + 1) / 2, (last.height() + 1) / 2));
    }
    for (const Plane& plane : image().channels) {
        for (int y = 0; y < height() && !wide_gamut_; ++y)
            wide_gamut_ = row_of(plane, y).minCoeff() < 0;
    }
}

const Image& Texture::level_within(int texels) const {
    return *std::ranges::find_if(
        levels_, [&](const Image& level) { return level.width() * level.height() <= texels; });
}

const Image& Texture::exactly_reduced(double size) const {
    size_t level = 0;
    for (int next = 2; next < size + 1e-6 && width() % next == 0 && height() % next == 0; next *= 2)
        ++level;
    return levels_[level];
}

Rgb Texture::nearest(const Vec2f& place) const {
    return colour_at(levels_.front(),
                     std::clamp(static_cast<int>(place.x() * width()), 0, width() - 1),
                     std::clamp(static_cast<int>(place.y() * height()), 0, height() - 1));
}

Rgb Texture::sample(const Vec2f& place, int level, bool wrap) const {
    const Image& image = levels_[std::min<size_t>(level, levels_.size() - 1)];
    const LinearTaps x = locate(place.x(), image.width(), wrap);
    const LinearTaps y = locate(place.y(), image.height(), false);
    const auto row = [&](int j) -> Rgb {
        return colour_at(image, x.first, j) * (1 - x.t) + colour_at(image, x.second, j) * x.t;
    };
    return row(y.first) * (1 - y.t) + row(y.second) * y.t;
}

Rgb Texture::trilinear(const Vec2f& place, float level, bool wrap) const {
    const int finer = static_cast<int>(level);
    const float t = level - finer;
    const Rgb light = sample(place, finer, wrap);
    return t == 0 ? light : Rgb(light + (sample(place, finer + 1, wrap) - light) * t);
}

}  // namespace rainshot
