#if defined(RAINSHOT_RENDER_DOME_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_DOME_LOOKUP_INL_H
#undef RAINSHOT_RENDER_DOME_LOOKUP_INL_H
#else
#define RAINSHOT_RENDER_DOME_LOOKUP_INL_H
#endif

#include "optics/ray_queue-inl.h"
#include "world/dome.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Adds the light from outdoors to pixels.
class DomeLookups {
public:
    DomeLookups(const Dome& dome, Dome::Texel* pixels) : dome_(dome), pixels_(pixels) {}

    /// `blur_squared` is of the angular radius to average over; `phase`, in 0..1, picks between
    /// the two nearest levels, so that a pixel's samples blend them.
    HWY_INLINE void add(Mask keep, const Triple<V>& direction, V blur_squared, V phase, V weight,
                        V pixel) {
        const V to_map = 1 / (1 + direction.z);
        const V ratio_squared = blur_squared * squared(to_map * (1 / dome_.first_radius));
        // A float's bits, read as an integer, are its log2 to within 0.09.
        const V log2 =
            hn::ConvertTo(Wide(), hn::BitCast(Ints(), ratio_squared)) * 0x1p-23F - 126.95F;
        if (queue_.size() + lanes > batch) flush();
        queue_.push(keep,
                    {direction.x * to_map, direction.y * to_map, log2 + phase, weight, pixel});
    }

    void flush() {
        int left = queue_.size();
        queue_.drain([&](const RayQueue<5>::Row& row, Mask /*live*/) HWY_ATTR {
            const auto& [map_x, map_y, wanted_level, weight, pixel] = row;
            const Ints ints;
            const auto level =
                hn::ConvertTo(ints, at_most(at_least(wanted_level, 0), dome_.level_count - 1));
            const auto size = hn::GatherIndex(ints, dome_.sizes.data(), level);
            const V side = hn::ConvertTo(Wide(), size);
            const auto texel_of = [&](V place) HWY_ATTR {
                const V texel =
                    hn::MulAdd(place * (0.5F / Dome::extent) + 0.5F, side, splat<V>(-0.5F));
                // In this order, a NaN comes out as 0 and cannot index outside the level.
                return hn::Min(hn::IfThenElseZero(texel > 0, texel), side - 1.001F);
            };
            const V x = texel_of(map_x);
            const V y = texel_of(map_y);
            const V column = hn::Floor(x);
            const V line = hn::Floor(y);
            const V lower = (y - line) * weight;
            const V upper = weight - lower;

            HWY_ALIGN_MAX std::array<std::array<int32_t, lanes>, 3> index;
            HWY_ALIGN_MAX std::array<std::array<float, lanes>, 4> share;
            hn::Store(hn::GatherIndex(ints, dome_.starts.data(), level) +
                          hn::ConvertTo(ints, hn::MulAdd(line, side, column)),
                      ints, index[0].data());
            hn::Store(size, ints, index[1].data());
            hn::Store(hn::ConvertTo(ints, pixel), ints, index[2].data());
            hn::Store(upper * (1 - (x - column)), Wide(), share[0].data());
            hn::Store(upper * (x - column), Wide(), share[1].data());
            hn::Store(lower * (1 - (x - column)), Wide(), share[2].data());
            hn::Store(lower * (x - column), Wide(), share[3].data());

            // Four whole texels a ray cost less than twelve gathered channels.
            for (int i = 0; i < std::min(left, lanes); ++i) {
                const Dome::Texel* above = &dome_.texels[index[0][i]];
                const Dome::Texel* below = above + index[1][i];
                pixels_[index[2][i]] += (above[0] * share[0][i] + above[1] * share[1][i]) +
                                        (below[0] * share[2][i] + below[1] * share[3][i]);
            }
            left -= lanes;
        });
    }

private:
    using Ints = hn::RebindToSigned<Wide>;

    const Dome& dome_;
    Dome::Texel* pixels_;
    RayQueue<5> queue_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
