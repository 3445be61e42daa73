#pragma once

#include <algorithm>

#include "base/image/frame.h"
#include "base/image/transfer.h"
#include "support/images.h"

namespace rainshot {

/// Of each pixel as a display shows it, as the mean over the channels.
inline Eigen::ArrayXXf squared_error(const Image& a, const Image& b) {
    const auto shown = [](const Plane& plane) -> Eigen::ArrayXXf {
        return values_of(plane).min(1).max(0).unaryExpr(&srgb_encode);
    };
    Eigen::ArrayXXf error = Eigen::ArrayXXf::Zero(a.width(), a.height());
    for (int c = 0; c < 3; ++c) error += (shown(a[c]) - shown(b[c])).square() / 3;
    return error;
}

inline double psnr(const Image& a, const Image& b) {
    return -10 * std::log10(squared_error(a, b).mean());
}

inline Eigen::ArrayXXf pass_of(const Frame& frame, Pass pass, int channel = 0) {
    return values_of(std::ranges::find(frame.passes, pass, &PassImage::pass)->planes.at(channel));
}

}  // namespace rainshot
