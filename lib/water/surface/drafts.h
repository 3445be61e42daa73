#pragma once

#include <functional>

#include "water/simulation/water.h"
#include "water/surface/footprint.h"

namespace rainshot {

struct ShapeSettings {
    double shutter_time = 0;
    double frame_time = 1.0 / 24;
    /// How far dirt moves the water's edges; 1 is usual. At 0, a drop of one lobe is an exact cap.
    double roughness = 0;
    uint64_t seed = 1;
    /// Water is left out where this says that nothing within a radius of a point can be seen.
    std::function<bool(const Vec2&, double)> seen = [](const Vec2&, double) { return true; };
    /// Smaller drops would sparkle between the rays, so fewer of this radius stand for them.
    double least_radius = 0;
};

/// A primitive that is yet to be given the shape of its footprint.
struct Draft {
    Primitive primitive;
    Footprint footprint;
};

/// The water of one frame, as primitives.
struct Drafts {
    std::vector<Primitive> caps;
    std::vector<Draft> sampled;
};

/// Replaces the contents of `drafts`.
void draft(const Water& water, const ShapeSettings& settings, Drafts& drafts);

}  // namespace rainshot
