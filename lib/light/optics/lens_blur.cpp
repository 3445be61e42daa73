#include "light/optics/lens_blur.h"

#include <algorithm>

#include "base/image/convolve.h"
#include "base/image/resample.h"

namespace rainshot {

LensBlur::LensBlur(const Inputs& inputs)
    : frame_(inputs.frame),
      factor_(inputs.sharp.step / frame_.step),
      inset_((inputs.sharp.width - frame_.coarser(factor_, factor_ == 1 ? 0 : 2).width) / 2),
      kernels_(inputs.aperture.kernels(
          inputs.sharp.width - 2 * inset_, inputs.sharp.height - 2 * inset_,
          inputs.radius / inputs.sharp.step, frame_.field_of({inputs.sharp.step, 0}).x())) {}

void LensBlur::apply(std::span<const Plane> sharp, std::span<Plane> blurred) const {
    std::ranges::fill(blurred, Plane());
    // A sharp picture must come through unchanged.
    const bool blurs = kernels_.corners.front().half_width > 0;
    if (blurs) convolve(sharp, kernels_, blurred, unseen_error, inset_);
    if (blurs && factor_ == 1) return;
    for (size_t i = 0; i < sharp.size(); ++i)
        blurred[i] = magnified(blurs ? blurred[i] : sharp[i], factor_, frame_.width, frame_.height);
}

}  // namespace rainshot
