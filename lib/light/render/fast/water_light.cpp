#include "light/render/fast/water_light.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/water_light.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

using Rays = ExitRays::Rays;

/// Sums what rays see in the prefiltered environment, for each pixel of a tile.
class EnvironmentLookups {
public:
    EnvironmentLookups(const Lighting& lighting, const Rays& rays)
        : prefiltered_(*lighting.prefiltered),
          direct_(lighting.direct.get()),
          first_blur_(std::log2(square(prefiltered_.first_radius))) {
        if (direct_ != nullptr) {
            direct_blur_ = std::log2(square(0.6F * prefiltered_.first_radius) +
                                     square(1.25F * direct_->lens_radius));
        }
        // Rays that were kept from an earlier frame have left the cache.
        for (size_t i = 0; i < rays.values.size(); i += 16)
            __builtin_prefetch(&rays.values[i], 0, 2);
        for (int i = 0; i < 4 * tile_pixels; i += lanes)
            hn::Store(splat<V>(0), Wide(), pixels_[0].data() + i);
        const float* bundle = rays.values.data();
        for (const int count : rays.counts) {
            const int length = Rays::column_length(count);
            for (int i = 0; i < count; i += lanes) locate(bundle, length, i);
            look_up(count);
            bundle += Rays::column_count * length;
        }
    }

    /// Red, green, blue, and the fraction of the pixel that sees outdoors.
    HWY_INLINE std::array<V, 4> sums(int first) const {
        std::array<V, 4> sums;
        hn::LoadInterleaved4(Wide(), pixels_[first].data(), sums[0], sums[1], sums[2], sums[3]);
        return sums;
    }

private:
    struct Pixels {
        V right, down;
        Mask seen;
    };

    HWY_INLINE Pixels in_direct_view(V map_x, V map_y) const {
        const V z = 0.5F * (1 - squared(map_x) - squared(map_y));
        const auto row = [&](int i) HWY_ATTR {
            const auto weights = direct_->to_pixel.row(i);
            return map_x * weights[0] + map_y * weights[1] + z * weights[2];
        };
        const V right = row(0) / row(2);
        const V down = row(1) / row(2);
        const V inside = hn::Min(hn::Min(right, down), hn::Min(direct_->width - 1.01F - right,
                                                               direct_->height - 1.01F - down));
        return {right, down, hn::And(hn::And(row(2) > 0, inside > 0), right + down > 0)};
    }

    /// Picks the mip level for each of a vector of rays, and finds its four texels there.
    HWY_INLINE void locate(const float* bundle, int length, int first) {
        const auto load = [&](int column) HWY_ATTR {
            return hn::LoadU(Wide(), bundle + column * length + first);
        };
        // In this order, a NaN comes out as 0 and cannot index outside the map.
        const auto within = [](V value, V most) HWY_ATTR {
            return hn::Min(hn::IfThenElseZero(value > 0, value), most);
        };
        const V blur = load(Rays::blur);
        const V mip_level =
            hn::Floor(within(blur - first_blur_, splat<V>(prefiltered_.level_count - 1)));
        const V pair = hn::Floor(0.5F * mip_level);
        // Each step down in a float's exponent halves it.
        const V side = hn::BitCast(Wide(), hn::BitCast(Ints(), splat<V>(prefiltered_.first_side)) -
                                               hn::ShiftLeft<23>(hn::ConvertTo(Ints(), pair)));
        const auto texel_of = [&](V place) HWY_ATTR {
            return within(hn::MulAdd(place * (0.5F / PrefilteredEnvironment::extent) + 0.5F, side,
                                     splat<V>(-0.5F)),
                          side - 1.001F);
        };
        V x = texel_of(load(Rays::x));
        V y = texel_of(load(Rays::y));
        V stride = side;
        V first_line = (mip_level - 2 * pair + 1) * side;
        if (direct_ != nullptr) {
            const auto [right, down, seen] = in_direct_view(load(Rays::x), load(Rays::y));
            const Mask direct = hn::And(seen, blur < direct_blur_);
            x = hn::IfThenElse(direct, right, x);
            y = hn::IfThenElse(direct, down, y);
            stride = hn::IfThenElse(direct, splat<V>(direct_->width), stride);
            // Its texels are counted back from its end, so that they are known by their sign.
            first_line = hn::IfThenElse(direct, splat<V>(-direct_->height), first_line);
        }
        const V column = hn::Floor(x);
        const V line = hn::Floor(y);
        const auto whole = [](V value) HWY_ATTR { return hn::ConvertTo(Ints(), value); };
        const auto above = whole(first_line + line) * whole(stride) + whole(column);
        hn::Store(above, Ints(), &above_[first]);
        hn::Store(above + whole(stride), Ints(), &below_[first]);
        hn::Store(hn::And(hn::BitCast(Ints(), blur), hn::Set(Ints(), tile_pixels - 1)), Ints(),
                  &pixel_[first]);
        const V lower = (y - line) * load(Rays::weight);
        const V upper = load(Rays::weight) - lower;
        const V right = x - column;
        hn::Store(hn::NegMulAdd(upper, right, upper), Wide(), &weights_[0][first]);
        hn::Store(upper * right, Wide(), &weights_[1][first]);
        hn::Store(hn::NegMulAdd(lower, right, lower), Wide(), &weights_[2][first]);
        hn::Store(lower * right, Wide(), &weights_[3][first]);
    }

    /// Four whole texels a ray cost less than twelve gathered channels.
    HWY_INLINE void look_up(int count) {
        const std::array bases{
            prefiltered_.texels(),
            direct_ != nullptr ? direct_->texels() + direct_->width * direct_->height : nullptr};
        const auto add_ray = [&](int i) HWY_ATTR RAINSHOT_INLINE {
            const PrefilteredEnvironment::Texel* texels = bases[above_[i] < 0 ? 1 : 0];
            const PrefilteredEnvironment::Texel* above = texels + above_[i];
            const PrefilteredEnvironment::Texel* below = texels + below_[i];
            pixels_[pixel_[i]] += (above[0] * weights_[0][i] + above[1] * weights_[1][i]) +
                                  (below[0] * weights_[2][i] + below[1] * weights_[3][i]);
        };
        // Neighbours add to one pixel, and would each wait for the last.
        const int stride = count / 4;
        for (int i = 0; i < stride; ++i) {
            for (int part = 0; part < 4; ++part) add_ray(i + part * stride);
        }
        for (int i = 4 * stride; i < count; ++i) add_ray(i);
    }

    const PrefilteredEnvironment& prefiltered_;
    const DirectView* direct_;
    float first_blur_;
    float direct_blur_ = 0;  ///< A sharper ray takes the direct view.
    HWY_ALIGN_MAX std::array<PrefilteredEnvironment::Texel, tile_pixels> pixels_;
    HWY_ALIGN_MAX std::array<int32_t, Rays::largest_bundle> above_, below_, pixel_;
    HWY_ALIGN_MAX std::array<std::array<float, Rays::largest_bundle + tile_size>, 4> weights_;
};

}  // namespace

void light_tile(const ExitRays& exits, const Lighting& lighting, const WaterTile& under,
                WaterTile& tile) {
    const auto at = [](const auto& values, int i)
                        HWY_ATTR { return hn::LoadU(Wide(), &values[i]); };
    const auto fill = [&](const Rays& rays, int first_channel, int last_channel) HWY_ATTR {
        const EnvironmentLookups lookups(lighting, rays);
        for (int i = 0; i < tile_pixels; i += lanes) {
            const std::array<V, 4> sums = lookups.sums(i);
            const V coverage = at(exits.coverage, i);
            const V together = coverage + at(under.planes[3], i);
            // Drops that pass one place at different times can add up to more than all of it.
            const V scale = 1 / at_least(together, 1);
            // Whatever did not reach the world outside ends in the room.
            const V indoors = at_least(coverage - sums[3], 0);
            for (int c = first_channel; c <= last_channel; ++c) {
                const V light = sums[c] * lighting.tint[c] + indoors * lighting.room[c];
                hn::Store((light + at(under.planes[c], i)) * scale, Wide(), &tile.planes[c][i]);
            }
            hn::Store(at_most(together, 1), Wide(), &tile.planes[3][i]);
            if (!lighting.with_ids) continue;
            const Mask on_top = coverage > at(under.planes[3], i);
            hn::Store(hn::IfThenElse(on_top, at(exits.id, i), at(under.id, i)), Wide(),
                      &tile.id[i]);
        }
    };
    if (!exits.dispersed) return fill(exits.rays[1], 0, 2);
    for (int c = 0; c < 3; ++c) fill(exits.rays[c], c, c);
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(light_tile);

void light_water_tile(const ExitRays& exits, const Lighting& lighting, const WaterTile& under,
                      WaterTile& tile) {
    HWY_DYNAMIC_DISPATCH(light_tile)(exits, lighting, under, tile);
}

}  // namespace rainshot
#endif
