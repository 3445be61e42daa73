#pragma once

#include "light/environment/view.h"
#include "light/render/frame_inputs.h"

namespace rainshot {

/// The size of the box whose rain a camera shows drop by drop. Its near face is centred on the
/// lens.
Eigen::Vector3d rain_box(const Raster& raster);

/// The share of each pixel's exposure that the falling drops hide.
Plane streak_opacity(const PaneView& view, const Overlays& overlays);

/// Draws falling rain into one frame after another.
class Streaks {
public:
    /// `mask` is that of the water, which would refract the streaks behind it to nothing.
    void draw(const FrameInputs& inputs, const Plane& mask, Image& picture);

private:
    /// What a drop in each direction shows, on coarse pixels.
    struct DropLight {
        Environment environment;  ///< In the camera's coordinates.
        Raster raster;

        Image make() const;
        bool operator==(const DropLight&) const = default;
    };

    Cache<DropLight> light_;
};

}  // namespace rainshot
