#include "light/render/fast/backdrop.h"

#include <tbb/parallel_for.h>

#include <cmath>

#include "light/environment/view.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/backdrop.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "light/optics/dielectric-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void glaze_row(const FrameInputs& inputs, const Image& room_detail, int y, Image& view) {
    const Camera& camera = inputs.camera;
    const Wide d;
    const Vec2f first = camera.raster.slope_at(0.5, y + 0.5).cast<float>();
    for (int x = 0; x < view.width(); x += static_cast<int>(hn::Lanes(d))) {
        const auto slope_x =
            counting_from<hn::Vec<Wide>>(x) * static_cast<float>(camera.raster.step) + first.x();
        const auto cosine = 1 / hn::Sqrt(squared(slope_x) + (1 + square(first.y())));
        const auto transmitted = sheet_transmittance(cosine, camera.pane_ior());
        for (int c = 0; c < 3; ++c) {
            float* values = view[c].row(y) + x;
            auto room = hn::Set(d, inputs.room[c]);
            if (inputs.room_view != nullptr) room = room + hn::LoadU(d, room_detail[c].row(y) + x);
            hn::StoreU(lerp(room, hn::LoadU(d, values) * inputs.tint[c], transmitted), d, values);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(glaze_row);

namespace {

Image behind_glass(Image view, const FrameInputs& inputs, const Image& room_detail) {
    if (inputs.camera.thickness == 0 && (inputs.tint == 1).all()) return view;
    tbb::parallel_for(0, view.height(), [&](int y) {
        HWY_DYNAMIC_DISPATCH(glaze_row)(inputs, room_detail, y, view);
    });
    return view;
}

}  // namespace

Image room_detail(const FrameInputs& inputs) {
    if (inputs.room_view == nullptr) return {};
    Image view = LensView()(*inputs.room_view, inputs.camera);
    const Rgb mean = inputs.room_view->mean();
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < view.height(); ++y) {
            for (int x = 0; x < view.width(); ++x) view[c].at(x, y) -= mean[c];
        }
    }
    return view;
}

Image clear_backdrop(const FrameInputs& inputs, LensView& view, const Image& room_detail) {
    return behind_glass(view(inputs.environment, inputs.camera), inputs, room_detail);
}

Image fogged_backdrop(const FrameInputs& inputs, const Image& room_detail) {
    const Raster& raster = inputs.camera.raster;
    Image sum;
    for (int c = 0; c < 3; ++c) sum[c] = Plane(raster.width, raster.height, inputs.room[c]);
    for (const Fog::Lobe& lobe : inputs.surface.fog.lobes()) {
        // A disc has the variance of a Gaussian of half its radius.
        const double sigma = std::hypot(lobe.sigma, inputs.camera.background_blur() / 2);
        const Image view = gaussian_blurred_view(inputs.environment, raster, sigma);
        tbb::parallel_for(0, raster.height, [&](int y) {
            for (int c = 0; c < 3; ++c) {
                const float room = inputs.room[c];
                for (int x = 0; x < raster.width; ++x)
                    sum[c].at(x, y) += lobe.share * (view[c].at(x, y) - room);
            }
        });
    }
    return behind_glass(std::move(sum), inputs, room_detail);
}

}  // namespace rainshot
#endif
