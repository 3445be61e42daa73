#include "light/render/fast/water_layer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/random.h"
#include "light/render/fast/blurred_ids.h"
#include "water/surface/film.h"

namespace rainshot {
namespace {

/// Of a round aperture with the same area, over that of the aperture's own circle.
double round_scale(const Aperture& aperture) {
    return std::sqrt(Opening(aperture, Vec2::Zero()).area() / pi);
}

/// Its primitives come last.
bool has_film(const Surface& surface) {
    return !surface.primitives.empty() && surface.primitives.back().id == Film::id;
}

/// How many times each tile of a level halves its samples: once where the blur averages some 20
/// pixels, and twice at 120. Each tile has thresholds of its own, so that a focus pull does not
/// change them all at once.
std::vector<uint8_t> halvings_of(const Defocus& defocus, int level) {
    const Raster raster = defocus.raster_of(level);
    const int columns = tiles_over(raster.width);
    std::vector<uint8_t> halvings(static_cast<size_t>(columns) * tiles_over(raster.height),
                                  level > 0 ? 2 : 0);
    for (int tile = 0; level == 0 && std::cmp_less(tile, halvings.size()); ++tile) {
        const int row = tile / columns;
        const Vec2 corner = raster.slope_at(tile % columns * tile_size, row * tile_size);
        const double radius = std::abs(defocus.radius(corner)) - 2 * to_unit(hash_of(tile));
        halvings[tile] = (radius > 1.5 ? 1 : 0) + (radius > 5.2 ? 1 : 0);
    }
    return halvings;
}

}  // namespace

WaterLayer::WaterLayer(int samples)
    : lens_pattern_(std::make_shared<SamplePattern>(std::min(4 * samples, 256))) {
    for (int halvings = 0; std::cmp_less(halvings, patterns_.size()); ++halvings) {
        patterns_[halvings] = std::make_shared<SamplePatterns>(
            patterns_for(std::max(samples >> halvings, std::min(samples, 4))));
    }
}

double WaterLayer::least_blur(const FrameInputs& inputs, bool lens_level) const {
    const PaneView& view = inputs.view;
    const Camera& camera = view.camera;
    // Even the flattest drop turns its rays this much from one pixel to the next. Under fleeting
    // light, the largest are allowed to look a little soft.
    const double longest_focus = inputs.light.fleeting ? 6.0_mm : 25.0_mm;
    // At a slant, the lens looks smaller from the far side of the frame.
    const double cone =
        view.cone() * round_scale(camera.aperture) * std::max(camera.pose.rotation(2, 2), 0.5);
    const double sampled = lens_level ? 0.5 * std::sqrt(lens_pattern_->weight) : 1;
    // Water that is blurred all over the frame has no detail as fine as a pixel.
    const auto [low, high] = Defocus(view, false).whole_frame();
    const double pixels = lens_level ? 1 : std::max({1.0, 0.7 * low, -0.7 * high});
    return std::max(0.8 * cone * sampled,
                    pixels * camera.raster.step * view.apparent_height() / longest_focus);
}

const Shared<PrefilteredEnvironment>& WaterLayer::prefiltered_for(const FrameInputs& inputs,
                                                                  const Defocus& defocus) {
    const Environment& outside = inputs.light.through_water();
    const auto& motion = inputs.motion;
    const double turn =
        motion ? motion->exposed * (motion->after.outside - motion->before.outside).col(2).norm()
               : 0;
    return prefiltered_.get({outside,
                             PrefilteredEnvironment::first_side_for(
                                 outside, least_blur(inputs, defocus.close_up().strength > 0)),
                             turn});
}

void WaterLayer::update(const FrameInputs& inputs, bool with_ids) {
    const PaneView& view = inputs.view;
    const Camera& camera = view.camera;
    const Illumination& light = inputs.light;
    const Defocus defocus(view, true);
    const bool wet = !inputs.surface.primitives.empty();
    const bool film = has_film(inputs.surface);
    with_ids_ = with_ids;
    seen_.update(inputs);
    const Lighting lighting{
        wet ? prefiltered_for(inputs, defocus) : nullptr, light.room, light.tint,
        film ? direct_.get({view_.of(light.outside, camera, inputs.flow()), camera}) : nullptr,
        with_ids};
    const auto cone = static_cast<float>(camera.aperture_radius / view.apparent_height() *
                                         round_scale(camera.aperture));
    const Defocus::Range radii = defocus.whole_frame();
    levels_.update(defocus, [&](WaterTiles& tiles, int level, const Raster& raster,
                                const std::vector<bool>& wanted) {
        ExitRayInputs rays{
            view.projection(raster),
            patterns_[0],
            cone,
            film ? 1e-5F : static_cast<float>(least_blur(inputs, level == Defocus::lens_level)),
            inputs.dispersion,
            with_ids,
            std::nullopt};
        if (level == Defocus::lens_level) rays.lens = {camera, defocus, lens_pattern_};
        tiles.update(rays, lighting, seen_, wanted, {patterns_, halvings_of(defocus, level)});
        const bool shaded = wet && level != Defocus::lens_level &&
                            std::max(-radii.low, radii.high) > LampShadows::least_radius;
        return shaded ? shadows_of(inputs, level) : BlurredLevel::Retouch();
    });
}

BlurredLevel::Retouch WaterLayer::shadows_of(const FrameInputs& inputs, int level) {
    const PaneView& view = inputs.view;
    const Camera& camera = view.camera;
    const auto& lamps = lamps_.get(
        {inputs.light.outside.seen_by(camera.pose.rotation), camera.raster, view.cone()});
    Cache<LampShadows::Inputs>& cache = shadows_[level];
    const Shared<LampShadows> shadows =
        cache.get({lamps, view, level, inputs.light.tint, inputs.surface.fog.density().amount,
                   inputs.flow().longest(camera.raster)});
    return {cache.version(),
            [shadows](const BlurredLevel::Neighbourhood& sharp, std::span<TilePlane> blurred) {
                shadows->add(sharp, blurred);
            }};
}

uint64_t WaterLayer::tile_hash(int left, int top) const {
    uint64_t hash = levels_.tile_hash(left, top);
    if (!with_ids_ || levels_.in_focus() != nullptr) return hash;
    // An id can change while the picture does not, and votes from further than the blur reaches.
    const Defocus& defocus = levels_.defocus();
    levels_.each_level(left, top, [&](int index, const auto& level, uint64_t /*hash*/) {
        const Raster raster = defocus.raster_of(index);
        const Eigen::Vector2i corner =
            raster.pixel_of(defocus.frame().slope_at(left + 0.5, top + 0.5)).cast<int>();
        each_tile_round(raster, corner.x(), corner.y(), 2 * tile_size - 1,
                        [&](int tile, int, int) { hash = mix(hash, level.sharp.hashes()[tile]); });
    });
    return hash;
}

const WaterTile& WaterLayer::tile(int left, int top, WaterTile& scratch) const {
    if (const WaterTiles* sharp = levels_.in_focus()) return (*sharp)[levels_.tile_at(left, top)];
    if (levels_.tile_hash(left, top) == 0) return no_water;
    levels_.blend(left, top, scratch.planes);
    if (with_ids_) fill_ids(left, top, scratch);
    return scratch;
}

void WaterLayer::fill_ids(int left, int top, WaterTile& tile) const {
    const Defocus& defocus = levels_.defocus();
    const Raster& frame = defocus.frame();
    const double blur =
        std::abs(defocus.radius(frame.slope_at(left + tile_size / 2.0, top + tile_size / 2.0)));
    tile.id = {};
    levels_.each_level(left, top, [&](int index, const auto& level, uint64_t /*hash*/) {
        const IdVote vote(level.sharp, defocus.raster_of(index), frame, left, top);
        const double radius = index == Defocus::lens_level ? 0 : std::ldexp(blur, -index);
        // The kernels and their interpolation reach a little beyond the circle.
        for (const double beyond : {0.3, 2.0, 5.0}) vote.fill(radius + beyond, tile);
    });
}

}  // namespace rainshot
