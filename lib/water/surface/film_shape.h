#pragma once

#include <span>

#include "water/simulation/wiped_glass.h"
#include "water/surface/film_pattern.h"
#include "water/surface/primitive.h"

namespace rainshot {

/// Turns a pattern into a surface. Lengths here are in metres.
struct FilmShaper {
    /// A window has this many nodes each way. Those in its halo belong to its neighbours.
    static constexpr int nodes = 80;
    static constexpr int halo = 6;
    static constexpr int core = nodes - 2 * halo;
    /// The tracers take its inverse for the surface's curvature, and blur their rays by that.
    static constexpr float sunk = 16.0_mm;

    struct Window {
        SampledShape shape;  ///< Its height is 0 if it is dry.
        uint64_t hash = 0;
    };

    const FilmPattern& pattern;
    Box glass;
    const Matte* matte = nullptr;
    float dirt = 0;  ///< How far it moves an edge.
    WipedGlass wiped{};

    /// Roughly how far each of `places` is inside the film's edge.
    std::vector<float> distances_inside(std::span<const Vec2> places) const;
    Window window(int column, int row, double cell) const;
};

}  // namespace rainshot
