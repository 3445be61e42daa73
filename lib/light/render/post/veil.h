#pragma once

#include "base/image/axis.h"
#include "light/render/frame_inputs.h"

namespace rainshot {

/// The light that glare spreads over the frame. It is made from the background, not from the traced
/// picture, or one running drop would change every tile.
struct Veil {
    struct Inputs {
        Environment outside;  ///< As the camera sees it.
        Raster frame;
        Aperture aperture;
        double blur;  ///< The radius of the background's, in slope.
        Flow flow;
        RgbValue transmitted;
        RgbValue reflected;

        static Inputs of(const FrameInputs& inputs);
        Veil make() const;
        bool operator==(const Inputs&) const = default;
    };

    /// The cells of its grid along the frame's diagonal, and those that the scatter reaches.
    static constexpr int cells = 110;
    static constexpr int reach = 20;

    Image rows;  ///< They have the frame's width, but are few enough to stay in the cache.
    Axis down;   ///< Makes each of the frame's rows from those.
};

}  // namespace rainshot
