#pragma once

#include <span>

#include "image/image.h"
#include "image/kernel.h"

namespace rainshot {

/// An error in linear light that no display shows: a thirtieth of the darkest step of 8 bits.
inline constexpr double unseen_error = 1e-5;

/// Replaces each pixel of some planes of one size with the weighted mean round it, their edges
/// being continued. No result is negative. Where floats keep within `tolerance` they are used, at
/// twice the speed. `inset` pixels are cut from each edge, and the grid lies over what is left.
void convolve(std::span<Plane> planes, const KernelGrid& kernels, double tolerance = 0,
              int inset = 0);

inline Plane convolved(Plane plane, const Kernel& kernel, double tolerance = 0) {
    convolve({&plane, 1}, KernelGrid(kernel), tolerance);
    return plane;
}

inline Image convolved(Image image, const Kernel& kernel, double tolerance = 0) {
    convolve(image.channels, KernelGrid(kernel), tolerance);
    return image;
}

}  // namespace rainshot
