#pragma once

#include <span>

#include "base/image/image.h"
#include "light/optics/aperture.h"
#include "light/optics/raster.h"

namespace rainshot {

/// Spreads each point of a sharp picture over a circle of confusion that has the aperture's shape.
class LensBlur {
public:
    struct Inputs {
        Raster frame;
        Raster sharp;  ///< It is `coarser` than the frame.
        Aperture aperture;
        double radius;  ///< In slope. A negative one turns the aperture half round.

        LensBlur make() const { return LensBlur(*this); }
        bool operator==(const Inputs&) const = default;
    };

    explicit LensBlur(const Inputs& inputs);

    /// `blurred` gets the frame's size.
    void apply(std::span<const Plane> sharp, std::span<Plane> blurred) const;

private:
    Raster frame_;
    double factor_;
    int inset_;  ///< Of the sharp raster's margin, only what magnifying needs is worked out.
    KernelGrid kernels_;
};

}  // namespace rainshot
