#pragma once

#include <vector>

#include "base/core/cache.h"
#include "light/render/fast/blurred_level.h"
#include "light/render/fast/lamps.h"
#include "light/render/tiles.h"

// Out of focus, each part of a lamp's bokeh disc comes through its own part of the lens, and so
// through its own point on the pane: the disc holds a sharp picture of the drops' shadows. A
// blurred layer of water shades it evenly instead. This puts that right for the brightest lamps.
namespace rainshot {

class LampShadows {
public:
    /// A smaller circle of confusion, in pixels, leaves the shadows sharp enough.
    static constexpr float least_radius = 1.5F;

    struct Inputs {
        Shared<std::vector<Lamp>> lamps;
        PaneView view;
        int level;  ///< Of the Defocus. Its pixels are the ones that are drawn on.
        RgbValue tint;
        double fog_amount;
        double streak;  ///< How far the lamps move while the shutter is open, in slope.

        LampShadows make() const { return LampShadows(*this); }
        bool operator==(const Inputs&) const = default;
    };

    /// One lamp's bokeh disc, in the level's pixels.
    struct Disc {
        Opening opening;
        Vec2f centre;
        Rgb radiance;
        float radius;
        float edge;   ///< Its shadows fade over this many pixels, before the disc itself does.
        float inset;  ///< They end this many edges early, since magnifying spreads them.
    };

    explicit LampShadows(const Inputs& inputs);

    /// Adds the difference to one of the level's tiles. The fourth channel is the coverage.
    void add(const BlurredLevel::Neighbourhood& sharp, std::span<TilePlane> blurred) const;

private:
    Defocus defocus_;
    Raster raster_;
    std::vector<Disc> discs_;
    Tiles tiles_;
};

}  // namespace rainshot
