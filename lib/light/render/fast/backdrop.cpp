#include "light/render/fast/backdrop.h"

#include <tbb/parallel_for.h>

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/backdrop.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"
#include "light/optics/dielectric-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Of the angle between the pane's normal and the rays of some pixels, from (x, y) rightwards.
HWY_INLINE V cosines_from(const Raster& raster, const Eigen::Matrix3d& rotation, int x, int y) {
    const Vec2f first = raster.slope_at(0.5, y + 0.5).cast<float>();
    const Vec3f normal = rotation.row(2).cast<float>();
    const V slope_x = counting_from<V>(x) * static_cast<float>(raster.step) + first.x();
    return (slope_x * normal.x() + (first.y() * normal.y() + normal.z())) /
           hn::Sqrt(squared(slope_x) + (1 + square(first.y())));
}

void reflectance_row(const InnerReflectance& inputs, int y, Plane& plane) {
    for (int x = 0; x < plane.width(); x += lanes) {
        const V cosine = cosines_from(inputs.raster, inputs.rotation, x, y);
        hn::Store(cross_interface(cosine, inputs.pane.ior()).reflectance, Wide(), plane.row(y) + x);
    }
}

void glaze_row(const Glazing& glazing, int y, Image& view) {
    const Wide d;
    for (int x = 0; x < view.width(); x += lanes) {
        const V cosine = cosines_from(glazing.raster, glazing.rotation, x, y);
        // A ray that runs away from the pane stays in the room.
        const V transmitted =
            hn::IfThenElseZero(cosine > 0, sheet_transmittance(cosine, glazing.pane.ior()));
        for (int c = 0; c < 3; ++c) {
            float* values = view[c].row(y) + x;
            auto room = hn::Set(d, glazing.room[c]);
            if (glazing.room_detail)
                room = room + hn::LoadU(d, (*glazing.room_detail)[c].row(y) + x);
            hn::StoreU(lerp(room, hn::LoadU(d, values) * glazing.tint[c], transmitted), d, values);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(glaze_row);
HWY_EXPORT(reflectance_row);

namespace {

Image behind_glass(Image view, const Glazing& glazing) {
    if (glazing.pane.thickness == 0 && glazing.tint.isOnes(0) && glazing.rotation(2, 2) == 1)
        return view;
    tbb::parallel_for(0, view.height(),
                      [&](int y) { HWY_DYNAMIC_DISPATCH(glaze_row)(glazing, y, view); });
    return view;
}

}  // namespace

Image RoomDetail::make() const {
    Image view = LensView().of(room_view, camera, flow).make();
    const Rgb mean = room_view.mean();
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < view.height(); ++y) {
            for (int x = 0; x < view.width(); ++x) view[c].at(x, y) -= mean[c];
        }
    }
    return view;
}

Plane InnerReflectance::make() const {
    Plane plane = Plane::unfilled(raster.width, raster.height);
    tbb::parallel_for(0, raster.height,
                      [&](int y) { HWY_DYNAMIC_DISPATCH(reflectance_row)(*this, y, plane); });
    return plane;
}

Image ClearBackdrop::make() const {
    return behind_glass(view.make(), glazing);
}

Image FoggedBackdrop::make() const {
    const Raster& raster = glazing.raster;
    Image sum;
    for (int c = 0; c < 3; ++c) sum[c] = Plane(raster.width, raster.height, glazing.room[c]);
    for (const Fog::Scattering& lobe : scattering) {
        // A disc has the variance of a Gaussian of half its radius.
        const double sigma = std::hypot(lobe.sigma, lens_blur / 2);
        const Image view = gaussian_blurred_view(environment, raster, sigma, flow);
        tbb::parallel_for(0, raster.height, [&](int y) {
            for (int c = 0; c < 3; ++c) {
                const float room = glazing.room[c];
                for (int x = 0; x < raster.width; ++x)
                    sum[c].at(x, y) += lobe.weight * (view[c].at(x, y) - room);
            }
        });
    }
    return behind_glass(std::move(sum), glazing);
}

}  // namespace rainshot
#endif
