#pragma once

#include <span>
#include <vector>

#include "light/render/renderer.h"

// Out of focus, each part of a lamp's bokeh disc comes through its own part of the lens, and so
// through its own point on the pane: the disc holds a sharp picture of the drops' shadows. A
// blurred layer of water shades it evenly instead. These put that right for the brightest lamps.
namespace rainshot {

struct Lamp {
    Vec2 slope;
    Rgb power;  ///< Radiance times the area that it covers, in slope.
};

std::vector<Lamp> find_lamps(const Environment& environment, const Camera& camera);

/// Adds the difference to `layer`, whose fourth plane is the blurred coverage. `coverage` is the
/// sharp one, over `raster`.
void add_lamp_shadows(std::span<const Lamp> lamps, const FrameInputs& inputs, const Plane& coverage,
                      const Raster& raster, std::span<Plane> layer);

}  // namespace rainshot
