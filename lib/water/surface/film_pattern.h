#pragma once

#include <array>
#include <vector>

#include "water/surface/film_flow.h"

// What lies where on a film at one instant. Lengths are in millimetres, and a place in the flow is
// (across, downstream). Everything in it is born, travels and fades, so a loop need only repeat
// its births. The parts add as fluxes of known mean, which keeps the film's volume right.
namespace rainshot {

/// One layer of smooth noise.
struct NoiseLayer {
    uint32_t key = 0;
    float weight = 1;
    float travel = 0;
};

/// Two layers, one of which fades in as the other fades out. Their weights' squares have a fixed
/// sum.
using DriftingNoise = std::array<NoiseLayer, 2>;

/// A horseshoe with a steep front and a long tail.
struct FilmWave {
    static constexpr float tail_per_half_width = 2.6F;

    Vec2f front = Vec2f::Zero();
    float half_width = 0;
    float sweep = 0;  ///< How far its ends lag behind its middle.
    float skew = 0;   ///< How far one end leads.
    float flux = 0;   ///< At its crest, over the film's mean.
    Box bounds;       ///< On the pane.
};

/// The ring that a raindrop leaves, which sags into an arc.
struct FilmRing {
    static constexpr float half_thickness = 1.15F;

    Vec2f centre = Vec2f::Zero();
    float radius = 0;
    float height = 0;
    float drained = 0;  ///< The fraction that its upper side has lost.
    Box bounds;         ///< On the pane.
};

struct FilmPattern {
    /// The shares of the flux that rivulets on the film carry, and its waves at `film.ripples: 1`.
    static constexpr float rivulet_share = 0.36F;
    static constexpr float wave_share = 0.27F;

    /// Holds what can be seen in `area` of the pane, which is in metres.
    FilmPattern(const FilmFlow& flow, uint64_t seed, double time, double shutter_time,
                const Box& area);

    uint32_t key = 0;
    Vec2f downstream = Vec2f::Zero();
    float level = 0;      ///< Glass is wet where a noise of deviation 1 is above this.
    float thickness = 0;  ///< Of an even film with the mean flux.
    float ripples = 0;
    float front_length = 0;  ///< Half the length of a wave's front, with its motion blur.
    DriftingNoise holes, meanders, swell;
    std::vector<FilmWave> waves;
    std::vector<FilmRing> rings;
};

}  // namespace rainshot
