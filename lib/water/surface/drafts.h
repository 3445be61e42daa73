#pragma once

#include "water/simulation/water.h"
#include "water/surface/footprint.h"

namespace rainshot {

struct ShapeSettings {
    double shutter_time = 0;
    double frame_time = 1.0 / 24;
    /// How far dirt moves the water's edges; 1 is usual. At 0, a drop of one lobe is an exact cap.
    double roughness = 0;
    uint64_t seed = 1;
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

Drafts draft(const Water& water, const ShapeSettings& settings);

}  // namespace rainshot
