#include "water/surface/film.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/surface/film_shape.h"

namespace rainshot {
namespace {

/// A view of more glass than this many nodes can hold gets a coarser lattice.
constexpr double most_nodes = 3e6;
constexpr double finest_film_cell = 0.3_mm;
/// Rain takes about this long to bring back the depth of a film that a blade has taken.
constexpr double refilling_time = 6;

FilmShaper shaper_of(const FilmPattern& pattern, const WaterSetup& setup, double frame,
                     const Matte* matte) {
    const WaterSettings& water = setup.settings;
    const double roughness = water.roughness();
    return {pattern, setup.glass(), matte, static_cast<float>(0.095_mm * std::sqrt(roughness)),
            WipedGlass(setup.wipers, setup.clock.time_of(frame), refilling_time)};
}

Primitive primitive_of(const SampledShape& shape, const Box& core, uint64_t hash) {
    constexpr float blend_radius = 0.12_mm;
    const Vec2 middle = (core.low + core.high) / 2;
    return {.shape = &shape,
            .origin = core.grown(FilmShaper::halo * shape.cell).low.cast<float>(),
            .scale = 1 / FilmShaper::sunk,
            .blend_radius = blend_radius,
            .edge_cotangent = 3,
            .height = shape.height + blend_radius / 2,
            .flows = true,
            .id = Film::id,
            .hull = {middle, middle, core.size().norm() / 2 + shape.cell},
            .bounds = core,
            .hash = hash};
}

}  // namespace

bool Film::shows_at(double frame) const {
    return flow_.at(setup_.water.clock.time_of(frame)).cover > 1e-5;
}

const Matte* Film::matte_at(double frame) {
    const std::optional<MovingMatte>& moving = setup_.water.density;
    if (!moving) return nullptr;
    const int shown = std::clamp(static_cast<int>(frame), moving->first, moving->last);
    if (!matte_ || shown != matte_frame_) matte_ = moving->at(shown);
    matte_frame_ = shown;
    return &*matte_;
}

void Film::absorb(double frame, Water& water) {
    if (!shows_at(frame)) return;
    std::vector<Vec2> places;
    places.reserve(water.drops.size() + 2 * water.tracks.size());
    for (const Drop& drop : water.drops) places.push_back(drop.position);
    for (const Track& track : water.tracks)
        places.insert(places.end(), {track.from.centre, track.to.centre});
    const FilmPattern pattern(flow_, setup_.water.seed, setup_.water.clock.time_of(frame), 0, {});
    const std::vector<float> distances =
        shaper_of(pattern, setup_.water, frame, matte_at(frame)).distances_inside(places);

    auto inside = distances.begin();
    for (Drop& drop : water.drops) {
        const double left = 1 - smoothstep(0, 0.5_mm + 2.5 * drop.radius, *inside++);
        if (left == 1 || drop.directed()) continue;
        if (left < 0.05) {
            drop.volume = 0;
        } else {
            drop.resize(drop.volume * square(left) * left);
        }
    }
    std::erase_if(water.drops, [](const Drop& drop) { return drop.volume == 0; });
    for (Track& track : water.tracks) {
        for (TrackPoint* point : {&track.from, &track.to})
            point->stream_radius *= static_cast<float>(1 - smoothstep(1.0_mm, 7.0_mm, *inside++));
    }
}

void Film::add_to(Surface& surface, double frame, double shutter_time, const Box& area) {
    const Box glass = setup_.water.glass();
    if (!shows_at(frame) || !area.meets(glass)) return;
    const Box seen = glass.nearest_to(area);
    const double cell = std::max(finest_film_cell, std::sqrt(seen.size().prod() / most_nodes));
    const double side = FilmShaper::core * cell;
    const Eigen::Array2i first = (seen.low / side).array().floor().cast<int>();
    const Eigen::Array2i count = (seen.high / side).array().floor().cast<int>() + 1 - first;
    const auto index_of = [&](int i) -> Eigen::Array2i {
        return first + Eigen::Array2i(i % count.x(), i / count.x());
    };

    const FilmPattern pattern(flow_, setup_.water.seed, setup_.water.clock.time_of(frame),
                              shutter_time, seen.grown(side + FilmShaper::halo * cell));
    const FilmShaper shaper = shaper_of(pattern, setup_.water, frame, matte_at(frame));
    std::vector<FilmShaper::Window> windows(count.prod());
    tbb::parallel_for(0, count.prod(), [&](int i) {
        windows[i] = shaper.window(index_of(i).x(), index_of(i).y(), cell);
    });
    for (int i = 0; i < count.prod(); ++i) {
        if (windows[i].shape.height == 0) continue;
        const Vec2 low = index_of(i).cast<double>().matrix() * side;
        surface.shapes.push_back(std::make_shared<SampledShape>(std::move(windows[i].shape)));
        surface.primitives.push_back(
            primitive_of(*surface.shapes.back(), {low, low + Vec2(side, side)}, windows[i].hash));
    }
}

}  // namespace rainshot
