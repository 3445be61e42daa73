#pragma once

#include <vector>

#include "base/core/cache.h"
#include "light/render/fast/defocus.h"
#include "light/render/fast/lamps.h"
#include "light/render/tiles.h"

// Out of focus, each part of a lamp's bokeh disc comes through its own part of the lens, and so
// through its own point on the pane: the disc holds a sharp picture of the drops' shadows. A
// blurred layer of water shades it evenly instead. This puts that right for the brightest lamps.
namespace rainshot {

class LampShadows {
public:
    struct Inputs {
        Shared<std::vector<Lamp>> lamps;
        PaneView view;
        RgbValue tint;
        double fog_amount;
        double streak;  ///< How far the lamps move while the shutter is open, in slope.

        LampShadows make() const { return LampShadows(*this); }
        bool operator==(const Inputs&) const = default;
    };

    /// One lamp's bokeh disc, in the frame's pixels.
    struct Disc {
        Opening opening;
        Vec2f centre;
        Rgb radiance;
        float radius;
        float edge;  ///< Its shadows fade over this many pixels, before the disc itself does.
        uint64_t hash = 0;
    };

    explicit LampShadows(const Inputs& inputs);

    /// Adds the difference to the frame's tile at (left, top), whose fourth channel is the blurred
    /// coverage. `coverage` is the sharp one, over `raster`.
    void add(const Defocus& defocus, const Plane& coverage, const Raster& raster, int left, int top,
             std::array<TilePlane, 4>& channels) const;

private:
    std::vector<Disc> discs_;
    Tiles tiles_;
};

}  // namespace rainshot
