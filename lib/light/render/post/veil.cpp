#include "light/render/post/veil.h"

#include <cmath>

#include "base/image/convolve.h"
#include "light/environment/view.h"
#include "light/render/post/bloom.h"

namespace rainshot {

Veil::Inputs Veil::Inputs::of(const FrameInputs& inputs) {
    const auto& [camera, pane] = inputs.view;
    const Illumination& light = inputs.light;
    // A veil is too faint to show how the pane's reflectance changes with the angle.
    const auto clear = static_cast<float>(pane.head_on_transmittance());
    return {light.outside.seen_by(camera.pose.rotation),
            camera.raster,
            camera.aperture,
            camera.background_blur(),
            inputs.flow(),
            Rgb(light.tint * clear),
            Rgb(light.room * (1 - clear))};
}

Veil Veil::Inputs::make() const {
    const double factor = std::hypot(frame.width, frame.height) / cells;
    // A disc that is wider than the frame veils it evenly at any size.
    const Kernel disc =
        aperture.kernel(-std::min<double>(blur / frame.step / factor, cells / 2.0), Vec2::Zero());
    // Lamps beyond the frame glare too, so the veil does not jump when one comes into it.
    const Image sharp =
        SharpView{outside, frame.coarser(factor, 2 + disc.half_width + reach), true, flow}.make();
    Image blurred;
    convolve(sharp.channels, KernelGrid(disc), blurred.channels, unseen_error, disc.half_width);
    static const KernelGrid scatter(scatter_kernel(1, 2, reach));
    Image coarse;
    convolve(blurred.channels, scatter, coarse.channels, unseen_error, reach);

    const Axis across = spline_axis(coarse.width(), frame.width, factor);
    Veil veil{Image(frame.width, coarse.height()),
              spline_axis(coarse.height(), frame.height, factor)};
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < coarse.height(); ++y) {
            for (int x = 0; x < frame.width; ++x) {
                float sum = 0;
                for (int i = x; i < across.taps * across.step; i += across.step)
                    sum += across.weights[i] * coarse[c].at(across.sources[i], y);
                veil.rows[c].at(x, y) = sum * transmitted[c] + reflected[c];
            }
        }
    }
    return veil;
}

}  // namespace rainshot
