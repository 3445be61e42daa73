#pragma once

#include <vector>

#include "light/render/frame_inputs.h"
#include "light/render/reference/water_marcher.h"

namespace rainshot {

/// One ray's way through the pane and all the water on it, with no shortcut.
class ReferencePaths {
public:
    struct Start {
        Vec2 pixel;
        Vec2 lens;                    ///< In the unit disc.
        float time;                   ///< -0.5..0.5 while the shutter is open.
        double roulette;              ///< In 0..1. It starts the Russian roulette.
        Vec2 scatter = Vec2::Zero();  ///< Two standard normal numbers, for fog.
        /// Water and fog spread a pixel's rays, and no lamp can be aimed at through them. So this
        /// ray sees the environment averaged over this fraction of the spread's radius.
        float filter = 0;
    };

    /// What becomes of a ray's throughput of 1. The rest is trapped in the pane. The furnace test
    /// holds the tracer to this account.
    struct Energy {
        float outdoors = 0;
        float indoors = 0;
    };

    struct Result {
        Rgb light;
        uint32_t id;  ///< Of the water that the ray meets before any reflection.
        Energy energy{};
    };

    /// `primitives` stand in for those of the frame's surface.
    ReferencePaths(const FrameInputs& inputs, std::span<const Primitive> primitives);

    Result trace(const Start& start) const;

private:
    class Path;

    const FrameInputs& inputs_;
    Rgb room_view_mean_;
    WaterMarcher water_;
    Grid<std::vector<uint32_t>> cleared_tracks_;
};

}  // namespace rainshot
