#pragma once

#include "base/image/picture_source.h"
#include "light/optics/pane_projection.h"
#include "water/simulation/water.h"

namespace rainshot {

/// A picture's brightness over black as a painter saw it, so that mid-grey is a half, or its alpha
/// if it is all black. It is stretched to this size.
Plane matte_values(Picture picture, int width, int height);

/// Those values, laid on the pane so that they cover the frame of `view`, as a plate does.
struct MatteOnPane {
    SourceFrame source;
    PaneProjection view;
    int most_cells = 4096;  ///< Along either side.

    Matte make() const;
    bool operator==(const MatteOnPane&) const = default;
};

/// It is the same for two views only if they lay a picture alike.
uint64_t identity_of(const PaneProjection& view);

/// Every frame of `source`, for the simulation.
MovingMatte moving_matte(const std::shared_ptr<const PictureSource>& source,
                         const PaneProjection& view);

}  // namespace rainshot
