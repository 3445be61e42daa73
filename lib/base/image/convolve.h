#pragma once

#include <span>

#include "base/image/image.h"
#include "base/image/taps.h"

namespace rainshot {

/// An error in linear light that no display shows: a thirtieth of the darkest step of 8 bits.
inline constexpr double unseen_error = 1e-5;

/// Gives each pixel of `results` the weighted mean round it in `planes`, which have one size and
/// whose edges are continued. Rounding errors about 0 become 0. Where floats keep within
/// `tolerance` they are used, at twice the speed. `inset` pixels are cut from each edge, and the
/// grid lies over the rest.
void convolve(std::span<const Plane> planes, const KernelGrid& kernels, std::span<Plane> results,
              double tolerance = 0, int inset = 0);

/// The same for one tile, whose corner is at (left, top), of `results` that already have their
/// size. The taps are made for a block of the one cell that holds it, and the tolerance is
/// `unseen_error`.
void convolve_tile(std::span<const Plane> planes, const Taps& taps, int left, int top,
                   std::span<Plane> results, int inset);

inline Plane convolved(const Plane& plane, const Kernel& kernel, double tolerance = 0) {
    if (kernel.half_width == 0) return plane;
    Plane result;
    convolve({&plane, 1}, KernelGrid(kernel), {&result, 1}, tolerance);
    return result;
}

inline Image convolved(const Image& image, const Kernel& kernel, double tolerance = 0) {
    if (kernel.half_width == 0) return image;
    Image result;
    convolve(image.channels, KernelGrid(kernel), result.channels, tolerance);
    return result;
}

}  // namespace rainshot
