#pragma once

#include "base/core/cache.h"
#include "light/environment/texture.h"

namespace rainshot {

class Surround;

/// The light that a photograph implies and does not record. Every step from the picture to it is
/// smooth, so it is as steady as the footage is.
struct InferredLight {
    struct Inputs {
        Shared<Texture> picture;

        InferredLight make() const;
        bool operator==(const Inputs&) const = default;
    };

    /// What clipping took from points of light, or null. A lens spreads it into bokeh.
    Shared<Texture> small_lamps{};
    /// The same with broad lamps and the picture's own bokeh, which only drops should gather.
    Shared<Texture> all_lamps{};
    Shared<Surround> surround;
};

}  // namespace rainshot
