#pragma once

#include <span>
#include <vector>

#include "light/render/frame_inputs.h"

// Out of focus, each part of a lamp's bokeh disc comes through its own part of the lens, and so
// through its own point on the pane: the disc holds a sharp picture of the drops' shadows. A
// blurred layer of water shades it evenly instead. These put that right for the brightest lamps.
namespace rainshot {

struct Lamp {
    Vec2 slope;
    Rgb power;  ///< Radiance times the area that it covers, in slope.
};

/// Finds the brightest lamps whose discs can reach the frame.
struct LampSearch {
    Environment environment;
    Raster frame;
    double cone;

    std::vector<Lamp> make() const;
    bool operator==(const LampSearch&) const = default;
};

struct LampShadows {
    Shared<std::vector<Lamp>> lamps;
    PaneView view;
    RgbValue tint;
    double fog_amount;

    /// Adds the difference to `layer`, whose fourth plane is the blurred coverage. `coverage` is
    /// the sharp one, over `raster`.
    void add(const Plane& coverage, const Raster& raster, std::span<Plane> layer) const;
    bool operator==(const LampShadows&) const = default;
};

}  // namespace rainshot
