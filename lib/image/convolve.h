#pragma once

#include <span>

#include "image/image.h"
#include "image/kernel.h"

namespace rainshot {

/// Replaces each pixel of some planes of one size with the weighted mean round it, their edges
/// being continued. For a kernel that is flat inside, such as a disc, the cost follows its outline
/// and not its area. No result is negative.
void convolve(std::span<Plane> planes, const Kernel& kernel);

/// The same for a kernel that changes slowly from place to place, but keeps its reach.
void convolve(std::span<Plane> planes, const std::function<Kernel(int x, int y)>& kernel_at);

inline Plane convolved(Plane plane, const Kernel& kernel) {
    convolve({&plane, 1}, kernel);
    return plane;
}

inline Image convolved(Image image, const Kernel& kernel) {
    convolve(image.channels, kernel);
    return image;
}

}  // namespace rainshot
