#if defined(RAINSHOT_SURFACE_FILM_EDGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_FILM_EDGE_INL_H
#undef RAINSHOT_SURFACE_FILM_EDGE_INL_H
#else
#define RAINSHOT_SURFACE_FILM_EDGE_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "water/surface/film_noise-inl.h"
#include "water/surface/film_shape.h"
#include "water/surface/wiped_glass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

// Lengths here are in millimetres, as in the pattern.
inline constexpr float per_metre = 1 / unit::mm;

HWY_INLINE Place place_in_flow(const FilmPattern& pattern, V x, V y) {
    const Vec2f& down = pattern.downstream;
    return {y * down.x() - x * down.y(), x * down.x() + y * down.y()};
}

/// It is 1 where the film's matte is black.
HWY_INLINE V kept_dry(const FilmShaper& film, V x, V y) {
    if (film.matte == nullptr) return splat<V>(0);
    HWY_ALIGN_MAX std::array<float, lanes> xs;
    HWY_ALIGN_MAX std::array<float, lanes> ys;
    hn::Store(x, Wide(), xs.data());
    hn::Store(y, Wide(), ys.data());
    for (int i = 0; i < lanes; ++i)
        xs[i] = static_cast<float>(1 - film.matte->interpolated(Vec2(xs[i], ys[i]) * unit::mm));
    return hn::Load(Wide(), xs.data());
}

/// It is positive on wet glass. Long lanes and small snags are fixed, and holes drift through them.
inline V wetness(const FilmShaper& film, V x, V y) {
    const FilmPattern& pattern = film.pattern;
    const Place place = place_in_flow(pattern, x, y);
    constexpr float lanes_weight = 0.8F;
    constexpr float snags_weight = 0.13F;
    constexpr float holes_weight = 0.55F;
    const float deviation = std::sqrt(
        square(lanes_weight) + square(snags_weight) +
        square(holes_weight) * (square(pattern.holes[0].weight) + square(pattern.holes[1].weight)));
    const V sum = noise(NoiseLayer{pattern.key, lanes_weight}, place, 43, 210) +
                  noise(NoiseLayer{pattern.key + 77777, snags_weight}, place, 6.5F, 10) +
                  noise(pattern.holes, place, 19, 58) * holes_weight;
    const V wet = at_most(sum * (1 / deviation) - pattern.level, 3);
    if (film.matte == nullptr && film.wiped.empty()) return wet;
    const V dark = hn::Max(kept_dry(film, x, y),
                           wiped_at(film.wiped, x * (1 / per_metre), y * (1 / per_metre)));
    return wet - 7 * squared(dark) * dark;
}

/// Where a place is, relative to the film's edge.
struct Edge {
    V inside;   ///< Near the edge, this is the distance to it.
    V damming;  ///< 1 if the edge lies downstream, and -1 if upstream.
};

HWY_INLINE Edge edge_of(const FilmShaper& film, V x, V y, V wet, V slope_x, V slope_y) {
    const V per_slope = 1 / hn::Sqrt(squared(slope_x) + squared(slope_y) + square(0.06F));
    const Vec2f low = film.glass.low.cast<float>() * per_metre;
    const Vec2f high = film.glass.high.cast<float>() * per_metre;
    const V on_glass =
        hn::Min(hn::Min(x - low.x(), high.x() - x), hn::Min(y - low.y(), high.y() - y));
    return {hn::Min(wet * per_slope, on_glass - 0.5F),
            -place_in_flow(film.pattern, slope_x, slope_y).down * per_slope};
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
