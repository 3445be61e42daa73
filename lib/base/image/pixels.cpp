#include "base/image/pixels.h"

#include <tbb/parallel_for.h>

#include <utility>

namespace rainshot {

void fade(Image& image, Image other, float weight) {
    if (weight == 1) {
        image = std::move(other);
        return;
    }
    tbb::parallel_for(0, image.height(), [&](int y) {
        for (int c = 0; c < 3; ++c)
            row_of(image[c], y) += (row_of(other[c], y) - row_of(image[c], y)) * weight;
    });
}

}  // namespace rainshot
