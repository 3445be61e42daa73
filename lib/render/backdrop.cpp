#include "render/backdrop.h"

#include <tbb/parallel_for.h>

#include <cmath>

#include "world/view.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/backdrop.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "optics/dielectric-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void glaze_row(const Camera& camera, const Rgb& room, int y, Image& view) {
    const Wide d;
    const Vec2f first = camera.raster.slope_at(0.5, y + 0.5).cast<float>();
    for (int x = 0; x < view.width(); x += static_cast<int>(hn::Lanes(d))) {
        const auto slope_x = hn::Iota(d, x) * static_cast<float>(camera.raster.step) + first.x();
        const auto cosine = 1 / hn::Sqrt(squared(slope_x) + (1 + square(first.y())));
        const auto transmitted = sheet_transmittance(cosine, camera.pane_index());
        for (int c = 0; c < 3; ++c) {
            float* values = view[c].row(y) + x;
            hn::StoreU(lerp(hn::Set(d, room[c]), hn::LoadU(d, values), transmitted), d, values);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(glaze_row);

namespace {

Image behind_glass(Image view, const Moment& moment) {
    if (moment.camera.thickness == 0) return view;
    tbb::parallel_for(0, view.height(), [&](int y) {
        HWY_DYNAMIC_DISPATCH(glaze_row)(moment.camera, moment.room, y, view);
    });
    return view;
}

}  // namespace

Image clear_backdrop(const Moment& moment) {
    const Camera& camera = moment.camera;
    return behind_glass(disc_blurred_view(moment.world, camera.raster, camera.background_blur()),
                        moment);
}

Image fogged_backdrop(const Moment& moment) {
    const Raster& raster = moment.camera.raster;
    Image sum;
    for (int c = 0; c < 3; ++c) sum[c] = Plane(raster.width, raster.height, moment.room[c]);
    for (const Fog::Lobe& lobe : moment.surface.fog.lobes()) {
        // A disc has the variance of a Gaussian of half its radius.
        const double sigma = std::hypot(lobe.sigma, moment.camera.background_blur() / 2);
        const Image view = gaussian_blurred_view(moment.world, raster, sigma);
        tbb::parallel_for(0, raster.height, [&](int y) {
            for (int c = 0; c < 3; ++c) {
                const float room = moment.room[c];
                for (int x = 0; x < raster.width; ++x)
                    sum[c].at(x, y) += lobe.share * (view[c].at(x, y) - room);
            }
        });
    }
    return behind_glass(std::move(sum), moment);
}

Plane fog_cover(const Moment& moment) {
    const Camera& camera = moment.camera;
    const double footprint = (camera.raster.step + 2 * camera.pane_blur()) * camera.distance;
    Plane cover(camera.raster.width, camera.raster.height);
    tbb::parallel_for(0, cover.height(), [&](int y) {
        for (int x = 0; x < cover.width(); ++x) {
            cover.at(x, y) = moment.surface.fog.cover(pane_point(camera, x, y), footprint);
        }
    });
    return cover;
}

Vec2 pane_point(const Camera& camera, int x, int y) {
    const Vec2 slope = camera.raster.slope_at(x + 0.5, y + 0.5);
    return slope * camera.reach(slope.squaredNorm());
}

}  // namespace rainshot
#endif
