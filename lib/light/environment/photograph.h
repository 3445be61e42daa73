#pragma once

#include "base/image/image.h"

// Estimates of how a picture was photographed. They read only pixels where `interior` is 1.
namespace rainshot {

/// The blur of its sharpest edges, as a standard deviation in pixels. A view may be out of focus
/// when its glass is not, so this never exceeds what a poor lens gives.
double softness_of(const Image& picture, const Plane& interior);

/// The noise in its plainest parts, as a strength of `Grain` at 1080p.
double grain_of(const Image& picture, const Plane& interior);

/// A view that is mostly burnt out is this many times as bright as it shows.
double hidden_gain_of(const Image& picture, const Plane& interior);

}  // namespace rainshot
