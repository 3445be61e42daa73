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
    static constexpr int most_queued = 128;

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
        queue_.push(keep,
                    {direction.x * to_map, direction.y * to_map, log2 + phase, weight, pixel});
    }

    void flush() {
        const int count = queue_.size();
        int next = 0;
        queue_.drain([&](const RayQueue<5>::Row& row, Mask /*live*/) HWY_ATTR {
            locate(row, next);
            next += lanes;
        });
        // Four whole texels a ray cost less than twelve gathered channels.
        const Dome::Texel* texels = dome_.texels.data();
        Dome::Texel* pixels = pixels_;
        const auto add_ray = [&](int i) HWY_ATTR RAINSHOT_INLINE {
            const Dome::Texel* above = texels + above_[i];
            const Dome::Texel* below = texels + below_[i];
            pixels[pixel_[i]] += (above[0] * shares_[0][i] + above[1] * shares_[1][i]) +
                                 (below[0] * shares_[2][i] + below[1] * shares_[3][i]);
        };
        // Neighbours add to one pixel, and would each wait for the last.
        const int stride = count / 4;
        for (int i = 0; i < stride; ++i) {
            for (int part = 0; part < 4; ++part) add_ray(i + part * stride);
        }
        for (int i = 4 * stride; i < count; ++i) add_ray(i);
    }

private:
    /// Finds the four texels for each ray of a row, which starts at ray `first`.
    HWY_INLINE void locate(const RayQueue<5>::Row& row, int first) {
        const auto& [map_x, map_y, wanted_level, weight, pixel] = row;
        // In this order, a NaN comes out as 0 and cannot index outside the dome.
        const auto within = [](V value, V most) HWY_ATTR {
            return hn::Min(hn::IfThenElseZero(value > 0, value), most);
        };
        const V level = hn::Floor(within(wanted_level, splat<V>(dome_.level_count - 1)));
        const V pair = hn::Floor(0.5F * level);
        const V side = hn::BitCast(Wide(), hn::BitCast(Ints(), splat<V>(dome_.first_side)) -
                                               hn::ShiftLeft<23>(hn::ConvertTo(Ints(), pair)));
        const auto texel_of = [&](V place) HWY_ATTR {
            return within(hn::MulAdd(place * (0.5F / Dome::extent) + 0.5F, side, splat<V>(-0.5F)),
                          side - 1.001F);
        };
        const V x = texel_of(map_x);
        const V y = texel_of(map_y);
        const V column = hn::Floor(x);
        const V line = hn::Floor(y);
        const V above = hn::MulAdd(hn::MulAdd(level - 2 * pair + 1, side, line), side, column);
        hn::Store(hn::ConvertTo(Ints(), above), Ints(), &above_[first]);
        hn::Store(hn::ConvertTo(Ints(), above + side), Ints(), &below_[first]);
        hn::Store(hn::ConvertTo(Ints(), pixel), Ints(), &pixel_[first]);
        const V lower = (y - line) * weight;
        const V upper = weight - lower;
        const V right = x - column;
        hn::Store(hn::NegMulAdd(upper, right, upper), Wide(), &shares_[0][first]);
        hn::Store(upper * right, Wide(), &shares_[1][first]);
        hn::Store(hn::NegMulAdd(lower, right, lower), Wide(), &shares_[2][first]);
        hn::Store(lower * right, Wide(), &shares_[3][first]);
    }

    const Dome& dome_;
    Dome::Texel* pixels_;
    RayQueue<5> queue_;
    HWY_ALIGN_MAX std::array<int32_t, most_queued> above_, below_, pixel_;
    HWY_ALIGN_MAX std::array<std::array<float, most_queued>, 4> shares_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
