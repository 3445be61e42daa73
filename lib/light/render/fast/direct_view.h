#pragma once

#include "light/environment/prefiltered_environment.h"
#include "light/environment/view.h"

namespace rainshot {

/// The view as the lens blurs it, for the rays that leave flat water almost as they came. The
/// prefiltered map is too coarse for them, and would make a film look like frosted glass.
struct DirectView {
    struct Inputs {
        BlurredView view;
        Camera camera;

        DirectView make() const;
        bool operator==(const Inputs&) const = default;
    };

    const PrefilteredEnvironment::Texel* texels() const {
        return reinterpret_cast<const PrefilteredEnvironment::Texel*>(storage.row(0));
    }

    int width, height;
    Plane storage;  ///< Its rows follow each other with no gap.
    Eigen::Matrix3f
        to_pixel;       ///< A homography from a direction, to pixels whose centres are whole.
    float lens_radius;  ///< Of the lens's own blur, on the prefiltered map.
};

}  // namespace rainshot
