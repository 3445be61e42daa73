#include "light/render/st_map.h"

#include <limits>

#include "light/render/water_in_tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/st_map.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "base/simd/bilinear-inl.h"
#include "light/render/first_hit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

constexpr int rays_per_pixel = 8;
/// Of the light that is reflected inside a drop, about this much still gets outdoors.
constexpr float freed = 0.25F;
/// No share is larger, so that a lamp of this plate cannot be printed into another.
constexpr float largest_share = 1.5F;
/// The weights, beside the error that B leaves, of the error without B's help and of the distance
/// from the rays' mean place, in the frame's diagonals.
constexpr float brightness_weight = 0.2F;
constexpr float distance_weight = 0.2F;
/// The search round the best ray begins with this step, in diagonals, and halves it each round.
constexpr float first_step = 0.08F;
constexpr int rounds = 3;

/// A place in the frame, in its pixels, and the share of that place's light which a pixel shows.
struct Lookup {
    V x, y, share;
};

/// Finds the lookup that best gives the colours of a vector of pixels.
class Search {
public:
    /// It begins at `mean`, that of the pixels' rays.
    HWY_INLINE Search(const Image& plate, const std::array<V, 3>& colour, const Lookup& mean)
        : plate_(plate),
          diagonal_(Vec2f(plate.width(), plate.height()).norm()),
          colour_(colour),
          mean_(mean),
          best_(mean),
          least_cost_(splat<V>(std::numeric_limits<float>::infinity())) {
        // A display's curve is near a square root, so an error in the dark counts for more.
        for (int c = 0; c < 3; ++c) {
            const V light = hn::Abs(colour[c]);
            weight_[c] = 1 / hn::MulAdd(light, at_least(light, 1), splat<V>(0.003F));
        }
        consider(mean.x, mean.y);
    }

    HWY_INLINE void consider(V x, V y) {
        x = at_most(at_least(x, 0.5F), plate_.width() - 0.5F);
        y = at_most(at_least(y, 0.5F), plate_.height() - 0.5F);
        const Bilinear at(x, y, plate_.width(), plate_.height(), plate_[0].stride());
        std::array<V, 3> found{};
        // On a black plate any share would do, and these small terms keep the rays' own.
        V power = splat<V>(1e-6F);
        V overlap = power * mean_.share;
        for (int c = 0; c < 3; ++c) {
            found[c] = at.of(plate_[c].row(0));
            power = hn::MulAdd(weight_[c] * found[c], found[c], power);
            overlap = hn::MulAdd(weight_[c] * found[c], colour_[c], overlap);
        }
        const V share = at_most(at_least(overlap / power, 0), largest_share);
        V cost =
            (squared(x - mean_.x) + squared(y - mean_.y)) * (distance_weight / square(diagonal_));
        for (int c = 0; c < 3; ++c) {
            const auto error = [&](V with) HWY_ATTR {
                return squared(hn::MulSub(with, found[c], colour_[c]));
            };
            cost =
                hn::MulAdd(weight_[c], error(share) + brightness_weight * error(mean_.share), cost);
        }
        const Mask better = cost < least_cost_;
        least_cost_ = hn::IfThenElse(better, cost, least_cost_);
        best_ = {hn::IfThenElse(better, x, best_.x), hn::IfThenElse(better, y, best_.y),
                 hn::IfThenElse(better, share, best_.share)};
    }

    HWY_INLINE void look_around() {
        float step = first_step * diagonal_;
        for (int round = 0; round < rounds; ++round, step /= 2) {
            const Lookup from = best_;
            for (const float offset : {-step, step}) {
                consider(from.x + offset, from.y);
                consider(from.x, from.y + offset);
            }
        }
    }

    const Lookup& best() const { return best_; }

private:
    const Image& plate_;
    float diagonal_;
    std::array<V, 3> colour_;
    std::array<V, 3> weight_{};
    Lookup mean_, best_;
    V least_cost_;
};

class TileMap {
public:
    TileMap(const FrameInputs& inputs, const Groups& groups, int left, int top)
        : inputs_(inputs),
          raster_(inputs.view.camera.raster),
          groups_(groups),
          place_(inputs.view.projection(), left, top),
          folding_(raster_.half_extent().cast<float>()),
          to_camera_(inputs.view.camera.pose.rotation.inverse().cast<float>()),
          corner_(left, top),
          tint_(inputs.light.tint.mean()) {
        const Vec2 slope = raster_.slope_at(place_.middle.x(), place_.middle.y());
        sharpness_ = static_cast<float>(
            1 / (1 + square(inputs.view.defocus(slope) / raster_.step / blurred_pixels)));
    }

    /// `x` and `y` are the pixels' centres, from the tile's corner.
    HWY_INLINE Lookup dry(V x, V y) const {
        const V cosine = place_.ray(x, y).in_air.z;
        // A ray that runs away from the pane stays in the room.
        return {x + corner_.x(), y + corner_.y(),
                hn::IfThenElseZero(cosine > static_cast<float>(PaneProjection::grazing),
                                   sheet_transmittance(cosine, inputs_.view.pane.ior()) * tint_)};
    }

    HWY_INLINE Lookup wet(V x, V y, V coverage, const std::array<V, 3>& colour,
                          const Image& plate) const {
        const Lookup glass = dry(x, y);
        std::array<Lookup, rays_per_pixel> rays{};
        Lookup sum{splat<V>(0), splat<V>(0), splat<V>(0)};
        V hits = splat<V>(0);
        V arriving = splat<V>(0);
        for (int i = 0; i < rays_per_pixel; ++i) {
            // A lattice, with one ray in each row and each column of the pixel.
            const auto offset = [](int k) { return (k + 0.5F) / rays_per_pixel - 0.5F; };
            const PaneRay ray = place_.ray(x + offset(i), y + offset((3 * i + 1) % rays_per_pixel));
            const FirstHit hit = first_hit(ray, groups_);
            const V entering = entering_water(ray.in_air.z, inputs_.view.pane.ior(), water_ior);
            rays[i] = leaving(ray, hit, glass);
            sum = {hn::MulAdd(rays[i].x, rays[i].share, sum.x),
                   hn::MulAdd(rays[i].y, rays[i].share, sum.y), sum.share + rays[i].share};
            hits = hits + hn::IfThenElseZero(hit.wet(), splat<V>(1));
            arriving = arriving +
                       hn::IfThenElseZero(
                           hit.wet(), entering * lerp(splat<V>(freed), splat<V>(1), rays[i].share));
        }
        // Where blur alone brings water to a pixel, no ray meets any, and it counts as typical.
        const V in_water = (arriving * tint_ + 0.01F * glass.share) / (hits + 0.01F);
        const V wet_weight = coverage * sharpness_ / at_least(hits, 1);
        const V dry_weight = at_least(1 - coverage, 1e-6F);
        const V total = hn::MulAdd(sum.share, wet_weight, dry_weight);
        Search search(plate, colour,
                      {hn::MulAdd(sum.x, wet_weight, glass.x * dry_weight) / total,
                       hn::MulAdd(sum.y, wet_weight, glass.y * dry_weight) / total,
                       lerp(glass.share, in_water, coverage)});
        search.consider(glass.x, glass.y);
        for (const Lookup& ray : rays) search.consider(ray.x, ray.y);
        search.look_around();
        return search.best();
    }

private:
    /// With this radius of blur, the water's own edges half vanish from the map.
    static constexpr double blurred_pixels = 3;

    /// Where a ray goes from its first hit, and the share that goes there: none if it has no hit.
    HWY_INLINE Lookup leaving(const PaneRay& ray, const FirstHit& hit, const Lookup& glass) const {
        const Vec3<V> in_water = direction_in(water_ior, ray.in_air);
        const Crossing<V> out = cross_interface(dot(in_water, hit.normal), 1 / water_ior);
        const Crossing<V> off = cross_interface(-dot(ray.in_air, hit.normal), water_ior);
        const Vec3<V> direction =
            select(hit.from_air, mul_add(ray.in_air, hit.normal, 2 * off.cos_i),
                   refracted(in_water, hit.normal, out, 1 / water_ior));
        const V share = hn::IfThenElseZero(
            hit.wet(), hn::IfThenElse(hit.from_air, off.reflectance, 1 - out.reflectance));

        alignas(64) std::array<std::array<float, lanes>, 4> values;
        const std::array stored{direction.x, direction.y, direction.z, share};
        for (size_t c = 0; c < stored.size(); ++c) hn::Store(stored[c], Wide(), values[c].data());
        auto& [x, y, z, shares] = values;
        for (int i = 0; i < lanes; ++i) {
            if (shares[i] <= 0) continue;
            const Vec2f slope = folding_(to_camera_ * Vec3f(x[i], y[i], std::abs(z[i]))).slope;
            x[i] = slope.x();
            y[i] = slope.y();
        }
        const auto per_slope = static_cast<float>(1 / raster_.step);
        const auto place = [&](const float* slopes, float scale, int size, V otherwise) HWY_ATTR {
            return hn::IfThenElse(share > 0, hn::Load(Wide(), slopes) * scale + size / 2.0F,
                                  otherwise);
        };
        return {place(x.data(), per_slope, raster_.width, glass.x),
                place(y.data(), -per_slope, raster_.height, glass.y), share};
    }

    const FrameInputs& inputs_;
    const Raster& raster_;
    const Groups& groups_;
    TilePlace place_;
    Folding folding_;
    Eigen::Matrix3f to_camera_;
    Vec2f corner_;
    float tint_;
    float sharpness_ = 1;
};

/// The pixels of a tile that water covers at all, packed so that no lane goes to dry glass.
struct WetPixels {
    HWY_INLINE WetPixels(const Plane& mask, const Image& picture, int left, int top) {
        for (int row = 0; row < std::min(tile_size, mask.height() - top); ++row) {
            for (int column = 0; column < std::min(tile_size, mask.width() - left); ++column) {
                const float covered = mask.at(left + column, top + row);
                if (covered < least_coverage) continue;
                x[count] = column + 0.5F;
                y[count] = row + 0.5F;
                coverage[count] = std::min(covered, 1.0F);
                for (int c = 0; c < 3; ++c)
                    colour[c][count] = picture[c].at(left + column, top + row);
                ++count;
            }
        }
    }

    /// Less water than this does not show.
    static constexpr float least_coverage = 1e-3F;

    TilePlane x{}, y{}, coverage{};
    std::array<TilePlane, 3> colour{};
    int count = 0;
};

}  // namespace

void map_tile(const FrameInputs& inputs, const Image& picture, const Image& plate,
              const PassPlanes& passes, const Groups& groups, int left, int top) {
    const WetPixels wet(passes[Pass::mask][0], picture, left, top);
    const TileMap tile(inputs, groups, left, top);
    const std::span<Plane> map = passes[Pass::stmap];
    const auto channels_of = [&](const Lookup& lookup) HWY_ATTR {
        return std::array{lookup.x * (1.0F / picture.width()),
                          1 - lookup.y * (1.0F / picture.height()), lookup.share};
    };
    for (int first = 0; first < tile_pixels; first += lanes) {
        const std::array channels =
            channels_of(tile.dry(TilePlace::column_centres(first), TilePlace::row_centre(first)));
        for (int c = 0; c < 3; ++c) {
            hn::Store(channels[c], Wide(),
                      map[c].row(top + first / tile_size) + left + first % tile_size);
        }
    }
    // A bilinear lookup needs two pixels each way.
    if (std::min(plate.width(), plate.height()) < 2) return;
    for (int first = 0; first < wet.count; first += lanes) {
        const auto of = [&](const TilePlane& plane)
                            HWY_ATTR { return hn::Load(Wide(), &plane[first]); };
        const std::array channels =
            channels_of(tile.wet(of(wet.x), of(wet.y), of(wet.coverage),
                                 {of(wet.colour[0]), of(wet.colour[1]), of(wet.colour[2])}, plate));
        for (int c = 0; c < 3; ++c) {
            alignas(64) std::array<float, lanes> values;
            hn::Store(channels[c], Wide(), values.data());
            for (int i = first; i < std::min(first + lanes, wet.count); ++i) {
                map[c].at(left + static_cast<int>(wet.x[i]), top + static_cast<int>(wet.y[i])) =
                    values[i - first];
            }
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(map_tile);

void StMap::trace(const FrameInputs& inputs, const Frame& frame, const PassPlanes& passes,
                  std::span<const uint64_t> earlier_hashes) {
    const Image& plate =
        *blurred_.get(view_.of(inputs.light.outside, inputs.view.camera, inputs.flow()));
    const bool comparable =
        !earlier_hashes.empty() && earlier_hashes.size() == frame.tile_hashes.size();
    visit_water_in_tiles(
        inputs,
        [&](int tile) { return !comparable || earlier_hashes[tile] != frame.tile_hashes[tile]; },
        [&](const Groups& groups, int left, int top) {
            HWY_DYNAMIC_DISPATCH(map_tile)(inputs, frame.colour, plate, passes, groups, left, top);
        });
}

}  // namespace rainshot
#endif
