#include "light/environment/highlights.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/core/vector.h"
#include "base/image/convolve.h"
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

Rgb colour_at(const Image& image, int x, int y) {
    return {image[0].at(x, y), image[1].at(x, y), image[2].at(x, y)};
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

}  // namespace rainshot
