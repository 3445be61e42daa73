#pragma once

#include "light/environment/view.h"
#include "light/render/frame_inputs.h"

namespace rainshot {

/// Draws the wipers into one frame after another: the film that each leaves, and then its blade and
/// arm, blurred by the lens and the shutter.
class WiperLayer {
public:
    /// `covered` is empty, or gets the share of each pixel that they hide.
    void draw(const FrameInputs& inputs, Image& picture, std::span<Plane> covered);

    /// One wiper's polar coordinates at the corners of the frame's cells.
    struct PolarMap {
        static constexpr int cell = 8;

        struct Inputs {
            Wiper wiper;
            PaneProjection projection;

            PolarMap make() const;
            bool operator==(const Inputs&) const = default;
        };

        Plane radius, angle;
        Eigen::Vector3d pivot;  ///< In the camera's space.
    };

private:
    std::vector<Cache<PolarMap::Inputs>> maps_;
    Cache<SharpView> view_;
};

}  // namespace rainshot
