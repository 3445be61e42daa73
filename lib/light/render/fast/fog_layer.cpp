#include "light/render/fast/fog_layer.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/fog_layer.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "light/render/tile_place-inl.h"
#include "water/surface/fog-inl.h"
#include "water/surface/wiped_glass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// `shifts` are where the glass under a pixel is at some instants of the exposure.
void fog_tile(const PaneProjection& projection, const FogDensity& density, const WipedGlass& swept,
              std::span<const ClearedTrack> tracks, std::span<const uint32_t> nearby,
              std::span<const Vec2> shifts, int left, int top, FogTiles::Tile& tile) {
    const TilePlace place(projection, left, top);
    for (int i = 0; i < tile_pixels; i += lanes) {
        const auto at = [&](const TilePlane& plane)
                            HWY_ATTR { return hn::Load(Wide(), &plane[i]); };
        V cover = cover_of(density, at(tile.unevenness), at(tile.wiped));
        if (!swept.empty()) {
            const Vec3<V> point = place.centres(i);
            cover = cover * (1 - wiped_at(swept, point.x, point.y));
        }
        if (!nearby.empty()) {
            const Vec3<V> point = place.centres(i);
            V left_over = splat<V>(0);
            for (const Vec2& shift : shifts) {
                left_over = left_over + uncleared(tracks, point.x + static_cast<float>(shift.x()),
                                                  point.y + static_cast<float>(shift.y()),
                                                  at(tile.raggedness), nearby);
            }
            cover = cover * left_over * (1.0F / static_cast<float>(shifts.size()));
        }
        hn::Store(cover, Wide(), &tile.scattered[i]);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(fog_tile);

namespace {

/// How far the glass at `slope` moves while the shutter is open.
Vec2 sweep_at(const std::optional<CameraMotion>& motion, const Vec2& slope) {
    return motion ? motion->sweep(motion->before.projection.raster.pixel_of(slope)) : Vec2::Zero();
}

std::vector<Vec2> shifts_along(const Vec2& sweep, double pixel_size) {
    const int count = std::clamp(static_cast<int>(std::ceil(sweep.norm() / pixel_size)), 1, 12);
    std::vector<Vec2> shifts(count);
    for (int i = 0; i < count; ++i) shifts[i] = sweep * ((i + 0.5) / count - 0.5);
    return shifts;
}

/// Calls `visit(index, point)` for each pixel of a tile.
template <class Visit>
void each_point(const PaneProjection& projection, int left, int top, Visit visit) {
    for (int y = 0, i = 0; y < tile_size; ++y) {
        for (int x = 0; x < tile_size; ++x, ++i)
            visit(i, projection.under_pixel(left + x + 0.5, top + y + 0.5));
    }
}

}  // namespace

void FogTiles::update(const NoiseInputs& noise, const CoverInputs& cover,
                      std::span<const ClearedTrack> tracks, const std::vector<bool>& wanted) {
    const PaneProjection& projection = noise.projection;
    noise_.update(noise);
    pattern_.update(cover.pattern);
    cover_.update(cover);
    const Tiles tiles(projection.raster, tracks, [&](size_t i) {
        const Box bounds = tracks[i].hull.bounds();
        const std::optional<Vec2> slope =
            noise.motion ? projection.slope_of(bounds.low) : std::nullopt;
        return projection.slope_bounds(
            slope ? bounds.grown(sweep_at(noise.motion, *slope).norm() / 2) : bounds);
    });
    tiles_.resize(tiles.count());
    hashes_.resize(tiles.count());
    tbb::parallel_for(0, tiles.count(), [&](int index) {
        const uint64_t hash =
            wanted[index] ? hash_of(noise_.version(), cover_.version(), tiles.tile_hashes[index])
                          : 0;
        if (std::exchange(hashes_[index], hash) == hash) return;
        if (hash == 0) return tiles_[index].reset();
        if (!tiles_[index]) tiles_[index] = std::make_unique<Tile>();
        Tile& tile = *tiles_[index];
        const int left = tiles.left_of(index);
        const int top = tiles.top_of(index);
        const Vec2 middle(left + tile_size / 2, top + tile_size / 2);
        const auto [right, down] = projection.jacobian(middle);
        const double pixel_size = std::max(right.norm(), down.norm());
        const Vec2 sweep =
            sweep_at(noise.motion, projection.raster.slope_at(middle.x(), middle.y()));
        const std::vector<Vec2> shifts = shifts_along(sweep, pixel_size);

        if (std::exchange(tile.noise_version, noise_.version()) != noise_.version()) {
            FogNoise values({.key = noise.key},
                            std::sqrt(pixel_size * (pixel_size + sweep.norm())));
            each_point(projection, left, top, [&](int i, const Vec2& point) {
                tile.unevenness[i] = values.unevenness(point);
                tile.raggedness[i] = values.raggedness(point);
            });
        }
        const uint64_t wipe_version =
            cover.pattern.wipe ? hash_of(noise_.version(), pattern_.version()) : 0;
        if (std::exchange(tile.wipe_version, wipe_version) != wipe_version) {
            each_point(projection, left, top, [&](int i, const Vec2& point) {
                tile.wiped[i] = 0;
                for (const Vec2& shift : shifts) {
                    tile.wiped[i] +=
                        cover.pattern.wiped(point + shift) / static_cast<float>(shifts.size());
                }
            });
        }
        HWY_DYNAMIC_DISPATCH(fog_tile)(projection, cover.density, cover.swept, tracks,
                                       tiles.bins[index], shifts, left, top, tile);
    });
}

void FogLayer::update(const FrameInputs& inputs) {
    const Fog& fog = inputs.surface.fog;
    levels_.update(
        Defocus(inputs.view, false),
        [&](FogTiles& tiles, int /*level*/, const Raster& raster, const std::vector<bool>& wanted) {
            tiles.update({fog.pattern().key, inputs.view.projection(raster),
                          inputs.sweeps() ? inputs.motion : std::nullopt},
                         {fog.pattern(), fog.density(), fog.swept()}, fog.tracks(), wanted);
            return BlurredLevel::Retouch();
        });
}

const TilePlane& FogLayer::tile(int left, int top, std::array<TilePlane, 1>& scratch) const {
    if (const FogTiles* sharp = levels_.in_focus())
        return sharp->planes(levels_.tile_at(left, top))[0];
    levels_.blend(left, top, scratch);
    return scratch[0];
}

}  // namespace rainshot
#endif
