#include "job/pipeline/matte.h"

#include <algorithm>

#include "base/image/resample.h"
#include "base/image/transfer.h"

namespace rainshot {

Matte MatteOnPane::make() const {
    constexpr double most_cells = 4096;
    const Picture picture = source.read();
    const Vec2 pixels(picture.image.width(), picture.image.height());
    const Vec2 cells = (pixels * std::min(1.0, most_cells / pixels.maxCoeff())).array().ceil();
    const Image image =
        reduced(picture.image, static_cast<int>(cells.x()), static_cast<int>(cells.y()));

    const double cell = area.size().cwiseQuotient(cells).maxCoeff();
    Matte matte(Box::around(Vec2::Zero(), cells * (cell / 2 * (1 - 1e-9))), cell);
    for (int y = 0; y < matte.rows(); ++y) {
        for (int x = 0; x < matte.columns(); ++x) {
            const int row = matte.rows() - 1 - y;
            const float light =
                std::max({image[0].at(x, row), image[1].at(x, row), image[2].at(x, row)});
            matte.at(x, y) = std::min(picture.hdr ? light : srgb_encode(light), 1.0F);
        }
    }
    return matte;
}

}  // namespace rainshot
