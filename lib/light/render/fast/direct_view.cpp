#include "light/render/fast/direct_view.h"

#include <tbb/parallel_for.h>

namespace rainshot {

DirectView DirectView::Inputs::make() const {
    const Raster& raster = camera.raster;
    const Vec2 centre = raster.pixel_of(Vec2::Zero()) - Vec2(0.5, 0.5);
    const Eigen::Matrix3d lens{
        {1 / raster.step, 0, centre.x()}, {0, -1 / raster.step, centre.y()}, {0, 0, 1}};
    DirectView direct{raster.width, raster.height, Plane::unfilled(4 * raster.width, raster.height),
                      (lens * camera.pose.rotation.inverse()).cast<float>(),
                      static_cast<float>(camera.background_blur() / 2)};
    const Image image = view.make();
    tbb::parallel_for(0, raster.height, [&](int y) {
        auto* out = reinterpret_cast<PrefilteredEnvironment::Texel*>(direct.storage.row(0)) +
                    y * raster.width;
        for (int x = 0; x < raster.width; ++x)
            out[x] = {image[0].at(x, y), image[1].at(x, y), image[2].at(x, y), 1};
    });
    return direct;
}

}  // namespace rainshot
