#pragma once

#include "base/image/image.h"

// `Pixels` is a Plane or an Image.
namespace rainshot {

/// The same view at another size, each pixel the mean of the area that it covers.
template <class Pixels>
Pixels reduced(const Pixels& pixels, int width, int height);

/// The middle, magnified by `factor` with a quadratic B-spline, which cannot ring. A factor of 1
/// crops and nothing more.
template <class Pixels>
Pixels magnified(const Pixels& pixels, double factor, int width, int height);

/// The middle, in pixels `ratio` times as wide, each the mean of its area. Beyond its edges the
/// image is mirrored.
template <class Pixels>
Pixels reframed(const Pixels& pixels, double ratio, int width, int height);

}  // namespace rainshot
