#include "job/pipeline/matte.h"

#include <algorithm>

#include "base/core/random.h"
#include "base/image/resample.h"
#include "base/image/transfer.h"

namespace rainshot {
namespace {

template <class Test>
bool any_pixel(const Plane& plane, Test test) {
    for (int y = 0; y < plane.height(); ++y) {
        if (std::any_of(plane.row(y), plane.row(y) + plane.width(), test)) return true;
    }
    return false;
}

bool is_shaped_by_alpha(const Picture& picture) {
    // A lossy codec leaves black a few levels of 8 bits above 0.
    const auto lit = [](const Plane& plane) {
        return any_pixel(plane, [](float light) { return light > 0.002F; });
    };
    return any_pixel(picture.alpha, [](float alpha) { return alpha < 1; }) &&
           std::ranges::none_of(picture.image.channels, lit);
}

}  // namespace

Matte MatteOnPane::make() const {
    Picture picture = source.read();
    const bool by_alpha = is_shaped_by_alpha(picture);
    if (by_alpha) picture.image.channels.fill(picture.alpha);
    const bool linear = by_alpha || picture.hdr;
    const Vec2 pixels(picture.image.width(), picture.image.height());
    const Vec2 cells = (pixels * std::min(1.0, most_cells / pixels.maxCoeff())).array().ceil();
    const Image image =
        reduced(picture.image, static_cast<int>(cells.x()), static_cast<int>(cells.y()));

    const double cell = area.size().cwiseQuotient(cells).maxCoeff();
    Matte matte(Box::around(Vec2::Zero(), cells * (cell / 2 * (1 - 1e-9))), cell);
    for (int y = 0; y < matte.rows(); ++y) {
        for (int x = 0; x < matte.columns(); ++x) {
            const int row = matte.rows() - 1 - y;
            const float light = std::clamp(
                std::max({image[0].at(x, row), image[1].at(x, row), image[2].at(x, row)}), 0.0F,
                1.0F);
            matte.at(x, y) = linear || light == 1 ? light : srgb_encode(light);
        }
    }
    return matte;
}

MovingMatte moving_matte(const std::shared_ptr<const PictureSource>& source, const Box& area) {
    const auto [first, last] = source->span();
    // The simulation reads every frame on its way, and needs no detail finer than a drop.
    const int most_cells = first == last ? MatteOnPane().most_cells : 960;
    uint64_t identity = hash_of(first, area.low.x(), area.low.y(), area.high.x(), area.high.y());
    for (int frame = first; frame <= last; ++frame)
        identity = mix(identity, source->identity(frame));
    return {[=](int frame) { return MatteOnPane{{source, frame}, area, most_cells}.make(); }, first,
            last, identity};
}

}  // namespace rainshot
