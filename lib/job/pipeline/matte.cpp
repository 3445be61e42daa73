#include "job/pipeline/matte.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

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

/// The picture's values, in a grid of its own pixels.
Matte grid_of(Picture picture, int most_cells) {
    const Vec2 pixels(picture.image.width(), picture.image.height());
    const Vec2 cells = (pixels * std::min(1.0, most_cells / pixels.maxCoeff())).array().ceil();
    Matte grid({Vec2::Zero(), cells}, 1);
    const Plane values = matte_values(std::move(picture), grid.columns(), grid.rows());
    for (int y = 0; y < grid.rows(); ++y)
        std::copy_n(values.row(y), grid.columns(), &grid.at(0, y));
    return grid;
}

/// An empty grid over the glass that `view` sees, about as fine as its nearest pixels.
Matte grid_under(const PaneProjection& view, int most_cells) {
    // Further away the glass is nearly a mirror, and the grid's edge carries on.
    constexpr double most_distances = 6;
    const Box area = view.footprint(most_distances * -view.pose.position.z() / view.pose.facing());
    const Vec2 pixels(view.raster.width, view.raster.height);
    const double plain = area.size().cwiseQuotient(pixels).maxCoeff();
    double finest = plain;
    for (const Vec2& place : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)}) {
        for (const Vec2& step : view.jacobian(place.cwiseProduct(pixels)))
            finest = std::min(finest, std::max(step.norm(), plain / 8));
    }
    // Whole divisions keep the cells on the pixels of a view that is square to the pane.
    const double cell =
        std::max(plain / std::ceil(plain / finest - 0.2), area.size().maxCoeff() / most_cells);
    const Vec2 cells = (area.size().array() / cell - 0.2).ceil().max(1);
    return {Box::around((area.low + area.high) / 2, cells * (cell / 2 * (1 - 1e-9))), cell};
}

}  // namespace

Plane matte_values(Picture picture, int width, int height) {
    const bool by_alpha = is_shaped_by_alpha(picture);
    if (by_alpha) picture.image.channels.fill(picture.alpha);
    const bool linear = by_alpha || picture.hdr;
    Image image = reduced(picture.image, width, height);
    tbb::parallel_for(0, height, [&](int y) {
        for (int x = 0; x < width; ++x) {
            const float light = std::clamp(
                std::max({image[0].at(x, y), image[1].at(x, y), image[2].at(x, y)}), 0.0F, 1.0F);
            image[0].at(x, y) = linear || light == 1 ? light : srgb_encode(light);
        }
    });
    return std::move(image[0]);
}

Matte MatteOnPane::make() const {
    const Matte values = grid_of(source.read(), most_cells);
    const Vec2 pixels(values.columns(), values.rows());
    PaneProjection own = view;
    own.raster = {values.columns(), values.rows(),
                  (2 * view.raster.half_extent()).cwiseQuotient(pixels).maxCoeff()};

    Matte matte = grid_under(own, most_cells);
    tbb::parallel_for(0, matte.rows(), [&](int y) {
        for (int x = 0; x < matte.columns(); ++x) {
            const Vec2 point = matte.centre_of(x, y);
            std::optional<Vec2> slope = own.slope_of(point);
            if (!slope) {
                // Glass behind the camera takes the edge of the picture that is on its side.
                const Vec2 run = point - own.pose.position.head<2>();
                slope = 1e9 * own.pose.rotation.topLeftCorner<2, 2>().transpose() * run;
            }
            matte.at(x, y) = static_cast<float>(values.interpolated(own.raster.pixel_of(*slope)));
        }
    });
    return matte;
}

uint64_t identity_of(const PaneProjection& view) {
    const Vec2 half = view.raster.half_extent();
    uint64_t identity = hash_of(half.x(), half.y(), view.pane.thickness);
    for (const double each : view.pose.position) identity = mix(identity, hash_of(each));
    for (const double each : view.pose.rotation.reshaped()) identity = mix(identity, hash_of(each));
    return identity;
}

MovingMatte moving_matte(const std::shared_ptr<const PictureSource>& source,
                         const PaneProjection& view) {
    const auto [first, last] = source->span();
    // The simulation reads every frame on its way, and needs no detail finer than a drop.
    const int most_cells = first == last ? MatteOnPane().most_cells : 960;
    uint64_t identity = mix(hash_of(first), identity_of(view));
    for (int frame = first; frame <= last; ++frame)
        identity = mix(identity, source->identity(frame));
    return {[=](int frame) { return MatteOnPane{{source, frame}, view, most_cells}.make(); }, first,
            last, identity};
}

}  // namespace rainshot
