#pragma once

#include <unordered_map>
#include <vector>

#include "water/simulation/water.h"
#include "water/surface/drafts.h"
#include "water/surface/fog.h"

namespace rainshot {

/// The shape of all the water in one frame.
struct Surface {
    std::vector<Primitive> primitives;
    std::vector<Shared<SampledShape>> shapes;  ///< Those that the primitives point to.
    Fog fog;
};

/// Gives water its surface. A shape is solved from its footprint alone, and kept for as long as
/// that stays the same.
class WaterShaper {
public:
    /// Replaces the primitives of `surface`.
    void shape(const Water& water, const ShapeSettings& settings, Surface& surface);

private:
    struct Kept {
        Shared<SampledShape> shape;
        uint64_t last_use = 0;
    };

    Drafts drafts_;
    std::unordered_map<uint64_t, Kept> shapes_;
    uint64_t calls_ = 0;
};

}  // namespace rainshot
