#include "light/environment/highlights.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/core/vector.h"
#include "base/image/convolve.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

/// The mean over about this fraction of the picture's width.
Plane neighbourhood(const Plane& plane, double width_fraction) {
    const double factor = std::max(1.0, width_fraction * plane.width() / 3);
    const auto fewer = [&](int pixels) {
        return std::max(1, static_cast<int>(std::lround(pixels / factor)));
    };
    const Plane small = reduced(plane, fewer(plane.width()), fewer(plane.height()));
    return magnified(convolved(small, Kernel::gaussian(1.5)),
                     static_cast<double>(plane.width()) / small.width(), plane.width(),
                     plane.height());
}

/// A mean of square roots, which a few lamps hardly raise.
double typical_level(const Image& image) {
    double sum = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            sum += std::sqrt(colour_at(image, x, y).max(0).mean());
    }
    return square(sum / (image.width() * image.height()));
}

}  // namespace

void restore_highlights(Image& image, double stops) {
    Plane clipped(image.width(), image.height());
    tbb::parallel_for(0, image.height(), [&](int y) {
        for (int x = 0; x < image.width(); ++x) {
            clipped.at(x, y) =
                static_cast<float>(square(smoothstep(0.7, 1, colour_at(image, x, y).maxCoeff())));
        }
    });
    const Plane crowd = neighbourhood(clipped, 0.03);
    const Plane daylight = neighbourhood(image[1], 0.03);
    Image glow;
    for (int c = 0; c < 3; ++c) glow[c] = neighbourhood(image[c], 0.004);

    const double gain = std::exp2(stops) - 1;
    tbb::parallel_for(0, image.height(), [&](int y) {
        for (int x = 0; x < image.width(); ++x) {
            if (clipped.at(x, y) == 0) continue;
            const double lonely = square(1 - smoothstep(0.01, 0.2, crowd.at(x, y))) *
                                  (1 - smoothstep(0.15, 0.4, daylight.at(x, y)));
            const Rgb own = colour_at(image, x, y);
            const Rgb tint = (own.max(0) * colour_at(glow, x, y).max(0)).max(1e-12F);
            const Rgb added =
                tint / tint.maxCoeff() * static_cast<float>(gain * lonely * clipped.at(x, y));
            for (int c = 0; c < 3; ++c) image[c].at(x, y) += added[c];
        }
    });
}

std::optional<LostLight> lost_light(const Image& picture, const Image& thumbnail) {
    // At dusk a warm light is a lamp, but a white one may be snow until it is dark.
    const double typical = typical_level(thumbnail);
    const auto warm_trust = static_cast<float>(1 - smoothstep(0.14, 0.25, typical));
    const auto white_trust = static_cast<float>(1 - smoothstep(0.03, 0.11, typical));
    if (warm_trust == 0) return std::nullopt;
    // While a sunset may be as bright as a lamp, only what is nearly clipped counts.
    const double dusk = smoothstep(0.03, 0.13, typical);
    const double dimmest_small = blend(-0.4, 0.35, dusk);
    const double dimmest_broad = blend(0.4, 0.85, dusk);

    // A small lamp clips or not as it moves between pixels, so a threshold on clipping would
    // flicker. What it has over its neighbourhood is steady, and the gain on that falls as it
    // grows.
    const int width = picture.width();
    const int height = picture.height();
    const Image soft = convolved(picture, Kernel::gaussian(0.8), unseen_error);
    Plane peak = Plane::unfilled(width, height);
    for (int y = 0; y < height; ++y)
        row_of(peak, y) = row_of(soft[0], y).max(row_of(soft[1], y)).max(row_of(soft[2], y));
    Plane points = neighbourhood(peak, 0.014);
    for (int y = 0; y < height; ++y) {
        auto excess = row_of(points, y);
        excess = (row_of(peak, y) - 2 * excess.max(0)).max(0);
        // Noise and faint texture get next to nothing.
        excess *= (excess / 0.11F).min(1);
    }
    const Plane crowd = neighbourhood(points, 0.023);

    constexpr double small_gain = 32;
    constexpr double broad_gain = 7;
    LostLight lost{Image(width, height), Image(width, height)};
    tbb::parallel_for(0, height, [&](int y) {
        for (int x = 0; x < width; ++x) {
            const float level = peak.at(x, y);
            const float point = points.at(x, y);
            if (point < 1e-4F && level <= dimmest_broad) continue;
            const Rgb hue = colour_at(soft, x, y).max(0) / level;
            const auto warmth = static_cast<float>(smoothstep(0.1, 0.45, hue[0] - hue[2]));
            // Clipping pales a colour, and squaring it gives that back.
            const Rgb colour = hue.square() * std::lerp(white_trust, warm_trust, warmth);
            const double small = small_gain * point * smoothstep(0, 0.4, level - dimmest_small) /
                                 std::sqrt(1 + std::max(crowd.at(x, y), 0.0F) / 0.003);
            const double broad =
                broad_gain * square(smoothstep(dimmest_broad, 1, level) * (1 - point / level));
            set_colour(lost.small_lamps, x, y, colour * static_cast<float>(small));
            set_colour(lost.all_lamps, x, y, colour * static_cast<float>(small + broad));
        }
    });
    return lost;
}

}  // namespace rainshot
