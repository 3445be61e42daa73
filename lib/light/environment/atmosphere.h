#pragma once

#include "base/core/cache.h"
#include "base/image/image.h"
#include "light/environment/lightning.h"

namespace rainshot {

/// Weber's law for the share of light that rain takes from each metre of a ray.
double rain_extinction(double rain_rate);

/// What cloud, haze and lightning do to a picture of the view, in that order.
struct Atmosphere {
    double overcast = 0;
    double extinction = 0;  ///< For each metre.
    double distance = 0;    ///< Of the furthest things.
    Shared<Picture> depth{};
    Flash flash{};

    bool clear() const { return overcast == 0 && extinction == 0 && flash.strength == 0; }
    void apply(Picture& view) const;
    bool operator==(const Atmosphere&) const = default;
};

}  // namespace rainshot
