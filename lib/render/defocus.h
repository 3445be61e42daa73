#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "image/convolve.h"
#include "image/resample.h"
#include "optics/camera.h"

namespace rainshot {

/// How the lens shows what lies on the pane: draw it sharp on `raster`, then `apply` this.
class Defocus {
public:
    explicit Defocus(const Camera& camera) : camera_(camera), raster_(camera.raster) {
        // In pixels of the sharp layer, which is made coarser to keep to it.
        constexpr double widest_blur = 12;
        const double radius = camera.pane_blur() / camera.raster.step;
        if (radius <= 0.5) return;
        // Powers of two and a fixed margin, so that a focus pull keeps its tiles from frame to
        // frame.
        factor_ = std::exp2(std::max(0.0, std::ceil(std::log2(radius / widest_blur))));
        raster_ = camera.raster.coarser(factor_, tile_size);
    }

    bool in_focus() const { return factor_ == 0; }
    const Raster& raster() const { return raster_; }

    /// Blurs the planes, and brings them to the frame's size.
    void apply(std::span<Plane> planes) const {
        if (in_focus()) return;
        convolve(planes,
                 camera_.aperture.kernels(raster_.width, raster_.height,
                                          camera_.pane_shift() / raster_.step,
                                          camera_.field_of({raster_.step, 0}).x()),
                 unseen_error);
        for (Plane& plane : planes)
            plane = magnified(plane, factor_, camera_.raster.width, camera_.raster.height);
    }

private:
    const Camera& camera_;
    Raster raster_;
    double factor_ = 0;
};

}  // namespace rainshot
