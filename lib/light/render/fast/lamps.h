#pragma once

#include <algorithm>
#include <vector>

#include "light/environment/environment.h"

namespace rainshot {

struct Lamp {
    Vec2 slope;
    Rgb power;  ///< Radiance times the area that it covers, in slope.
};

/// Finds the brightest lamps whose discs can reach the frame.
struct LampSearch {
    Environment environment;  ///< In the camera's coordinates.
    Raster frame;
    double cone;

    /// A lamp is a cell this wide, in slope. Larger ones are several.
    static double cell_size(const Raster& frame, double cone) {
        return std::max(cone / 16, frame.step);
    }

    std::vector<Lamp> make() const;
    bool operator==(const LampSearch&) const = default;
};

}  // namespace rainshot
