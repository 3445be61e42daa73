#pragma once

#include <span>

namespace rainshot {

/// How many samples of each channel `mend_seam` wants from each side.
constexpr int seam_context = 1024;

/// Takes the click out of playing `after` straight after `before`, by changing the first 256
/// samples of `after`. Nothing moves in time, and a seam with no click stays as it is. Both are
/// interleaved.
void mend_seam(std::span<const float> before, std::span<float> after, int channels);

}  // namespace rainshot
