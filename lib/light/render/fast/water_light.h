#pragma once

#include <array>

#include "light/environment/prefiltered_environment.h"
#include "light/render/fast/exit_rays.h"

namespace rainshot {

/// The water in one tile, in focus.
struct WaterTile {
    /// The light through the water, already scaled by the coverage in the fourth plane.
    alignas(64) std::array<std::array<float, tile_pixels>, 4> planes;
    std::array<float, tile_pixels> id;
};

inline constexpr WaterTile no_water{};

struct Lighting {
    const PrefilteredEnvironment& prefiltered;
    Rgb room;
    Rgb tint;
    bool with_ids;
};

/// Makes `tile` of the light along `exits`, laid in with the water of `under`.
void light_water_tile(const ExitRays& exits, const Lighting& lighting, const WaterTile& under,
                      WaterTile& tile);

}  // namespace rainshot
