#pragma once

#include "image/image.h"

namespace rainshot {

/// The same view in fewer pixels, each the mean of the area that it covers.
Plane reduced(const Plane& plane, int width, int height);
Image reduced(const Image& image, int width, int height);

/// The middle of `plane`, magnified by `factor` with a quadratic B-spline, which cannot ring.
/// A factor of 1 crops and nothing more.
Plane magnified(const Plane& plane, double factor, int width, int height);
Image magnified(const Image& image, double factor, int width, int height);

}  // namespace rainshot
