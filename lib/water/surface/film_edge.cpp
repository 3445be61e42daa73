#include <algorithm>

#include "water/surface/film_shape.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/surface/film_edge.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "water/surface/film_edge-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

std::vector<float> distances_inside_film(const FilmShaper& film, std::span<const Vec2> places) {
    std::vector<float> distances(places.size() + lanes);
    for (size_t first = 0; first < places.size(); first += lanes) {
        std::array<Vec2f, lanes> some;
        for (size_t i = 0; i < some.size(); ++i)
            some[i] = places[std::min(first + i, places.size() - 1)].cast<float>() * per_metre;
        V x;
        V y;
        hn::LoadInterleaved2(Wide(), some[0].data(), x, y);
        constexpr float step = 0.3F;
        const V wet = wetness(film, x, y);
        const Edge edge = edge_of(film, x, y, wet, (wetness(film, x + step, y) - wet) * (1 / step),
                                  (wetness(film, x, y + step) - wet) * (1 / step));
        hn::StoreU(edge.inside * (1 / per_metre), Wide(), &distances[first]);
    }
    distances.resize(places.size());
    return distances;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(distances_inside_film);

std::vector<float> FilmShaper::distances_inside(std::span<const Vec2> places) const {
    return HWY_DYNAMIC_DISPATCH(distances_inside_film)(*this, places);
}

}  // namespace rainshot
#endif
