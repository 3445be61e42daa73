#pragma once

#include <optional>

#include "base/image/splat.h"
#include "light/optics/aperture.h"
#include "light/optics/raster.h"

namespace rainshot {

/// Spreads each point of a sharp picture over a circle of confusion that has the aperture's shape.
///
/// Only a highlight shows its disc's edge. So in a wide blur those few pixels are spread one by
/// one, and the rest of the picture is blurred on far coarser pixels.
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

    /// The result has the frame's size.
    Image apply(const Image& sharp) const;

private:
    Image in_two_parts(const Image& sharp) const;

    Raster frame_;
    double factor_;
    int inset_;  ///< Of the sharp raster's margin, only what magnifying needs is worked out.
    Raster blurred_;
    double coarsening_;  ///< From the sharp pixels to those of the picture without its highlights.
    Raster coarse_;
    float parted_weight_;  ///< The one way fades into the other, so that nothing pops.
    std::optional<KernelGrid> kernels_, coarse_kernels_;
    std::optional<Splatter> splatter_;
};

}  // namespace rainshot
