#include "light/render/post/bloom.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>

#include "base/core/units.h"
#include "base/image/convolve.h"
#include "base/image/resample.h"

namespace rainshot {

Kernel scatter_kernel(double core, double power, int half_width) {
    return Kernel::of(half_width, [&](int x, int y) {
        const double distance2 = x * x + y * y;
        return square(std::max(0.0, 1 - distance2 / square(half_width + 1))) /
               std::pow(1 + distance2 / square(core), power / 2);
    });
}

Image bloomed(Image image, double fraction, double size) {
    const double radius = size * image.width();
    const int width = static_cast<int>(std::ceil(image.width() / std::max(1.0, radius / 3)));
    const double factor = static_cast<double>(image.width()) / width;
    const int height = std::max(1, static_cast<int>(std::lround(image.height() / factor)));
    const double core = radius / factor / 2;
    const Kernel kernel = scatter_kernel(core, 3.0, static_cast<int>(std::ceil(8 * core)));
    const Image glow = magnified(convolved(reduced(image, width, height), kernel), factor,
                                 image.width(), image.height());

    tbb::parallel_for(0, image.height(), [&](int y) {
        for (int c = 0; c < 3; ++c) {
            for (int x = 0; x < image.width(); ++x) {
                image[c].at(x, y) +=
                    static_cast<float>(fraction) * (glow[c].at(x, y) - image[c].at(x, y));
            }
        }
    });
    return image;
}

}  // namespace rainshot
