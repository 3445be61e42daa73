#include "light/optics/lens_blur.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/convolve.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

/// Of the blur, in the coarse pixels.
constexpr double coarse_radius = 7;
/// A highlight is whatever is brighter than this many times its surroundings.
constexpr float highlight_contrast = 3;
/// Those surroundings are averaged on pixels that are this many coarse ones wide.
constexpr double surroundings_size = 3;

Kernel kernel_at(const LensBlur::Inputs& inputs, const Raster& raster, double radius, int x,
                 int y) {
    return inputs.aperture.soft_kernel(radius, inputs.frame.field_of(raster.slope_at(x, y)));
}

/// `radius` is in the raster's pixels.
KernelGrid kernels_over(const LensBlur::Inputs& inputs, const Raster& raster, double radius) {
    if (inputs.aperture.cats_eye == 0 || std::abs(radius) <= 0.7)
        return KernelGrid(inputs.aperture.soft_kernel(radius, Vec2::Zero()));
    return {raster.width, raster.height,
            [&](int x, int y) { return kernel_at(inputs, raster, radius, x, y); }};
}

float parted_weight_of(const LensBlur::Inputs& inputs, double coarsening) {
    // A highlight is spread over one opening, but a cat's eye changes across a disc that fills much
    // of the frame. There are few pixels then, so the plain way is quick too.
    const double share = std::abs(inputs.radius) / inputs.frame.half_extent().norm();
    const double alike = inputs.aperture.cats_eye > 0 ? 1 - smoothstep(0.1, 0.13, share) : 1;
    return static_cast<float>(alike * smoothstep(1.2, 1.4, coarsening));
}

/// `size` is that of the pixels that it is averaged on.
Plane highlight_threshold(const Image& picture, double size) {
    const Raster coarse = Raster{picture.width(), picture.height()}.coarser(size, 2);
    const Image mean = reframed(picture, size, coarse.width, coarse.height);
    Plane threshold = Plane::unfilled(coarse.width, coarse.height);
    for (int y = 0; y < coarse.height; ++y) {
        for (int x = 0; x < coarse.width; ++x) {
            threshold.at(x, y) = highlight_contrast *
                                 std::max({mean[0].at(x, y), mean[1].at(x, y), mean[2].at(x, y)});
        }
    }
    return magnified(threshold, size, picture.width(), picture.height());
}

}  // namespace

LensBlur::LensBlur(const Inputs& inputs)
    : frame_(inputs.frame),
      factor_(inputs.sharp.step / frame_.step),
      inset_((inputs.sharp.width - frame_.coarser(factor_, factor_ == 1 ? 0 : 2).width) / 2),
      blurred_(inputs.sharp.coarser(1, -inset_)),
      coarsening_(std::max(std::abs(inputs.radius) / blurred_.step / coarse_radius, 1.0)),
      coarse_(blurred_.coarser(coarsening_, 2)),
      parted_weight_(parted_weight_of(inputs, coarsening_)) {
    const double radius = inputs.radius / blurred_.step;
    if (parted_weight_ < 1) kernels_ = kernels_over(inputs, blurred_, radius);
    if (parted_weight_ == 0) return;
    // Reducing and magnifying add a variance of 1/3, and a disc's is a quarter of its radius
    // squared.
    coarse_kernels_ = kernels_over(
        inputs, coarse_, std::copysign(std::sqrt(square(coarse_radius) - 4.0 / 3), radius));
    splatter_.emplace(
        inputs.sharp.width, inputs.sharp.height,
        [=](int x, int y) { return kernel_at(inputs, inputs.sharp, radius, x, y); },
        inputs.aperture.cats_eye > 0);
}

Image LensBlur::apply(const Image& sharp) const {
    // A sharp picture must come through unchanged.
    if (kernels_ && kernels_->corners.front().half_width == 0)
        return magnified(sharp, factor_, frame_.width, frame_.height);
    Image blurred;
    if (kernels_) convolve(sharp.channels, *kernels_, blurred.channels, unseen_error, inset_);
    if (splatter_) fade(blurred, in_two_parts(sharp), parted_weight_);
    if (factor_ == 1) return blurred;
    return magnified(blurred, factor_, frame_.width, frame_.height);
}

Image LensBlur::in_two_parts(const Image& sharp) const {
    Image rest;
    const SparseImage highlights =
        excess_over(highlight_threshold(sharp, surroundings_size * coarsening_), sharp, rest);
    const int margin = coarse_kernels_->corners.front().half_width;
    const Image coarse =
        reframed(rest, coarsening_, coarse_.width + 2 * margin, coarse_.height + 2 * margin);
    Image blurred;
    convolve(coarse.channels, *coarse_kernels_, blurred.channels, unseen_error, margin);
    blurred = magnified(blurred, coarsening_, blurred_.width, blurred_.height);
    splatter_->add(highlights, inset_, blurred);
    return blurred;
}

}  // namespace rainshot
