#pragma once

#include <array>

#include "base/core/cache.h"
#include "light/environment/prefiltered_environment.h"
#include "light/render/fast/direct_view.h"
#include "light/render/fast/exit_rays.h"

namespace rainshot {

/// The water in one tile, in focus.
struct WaterTile {
    /// The light through the water, already scaled by the coverage in the fourth plane.
    std::array<TilePlane, 4> planes;
    std::array<float, tile_pixels> id;
};

inline constexpr WaterTile no_water{};

/// All that a tile's picture depends on, but for its exit rays.
struct Lighting {
    Shared<PrefilteredEnvironment> prefiltered;
    RgbValue room;
    RgbValue tint;
    Shared<DirectView> direct;  ///< Null unless there is a film.
    bool with_ids;

    bool operator==(const Lighting&) const = default;
};

/// Makes `tile` of the light along `exits`, laid in with the water of `under`.
void light_water_tile(const ExitRays& exits, const Lighting& lighting, const WaterTile& under,
                      WaterTile& tile);

}  // namespace rainshot
