#if defined(RAINSHOT_RENDER_EXIT_WRITER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_EXIT_WRITER_INL_H
#undef RAINSHOT_RENDER_EXIT_WRITER_INL_H
#else
#define RAINSHOT_RENDER_EXIT_WRITER_INL_H
#endif

#include "base/simd/ray_queue-inl.h"
#include "light/optics/dielectric-inl.h"
#include "light/render/fast/tile_optics.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Sends outdoors the rays that leave the water, and records them as ExitRays.
class ExitWriter {
public:
    static_assert(ExitRays::Rays::largest_bundle <= batch);

    /// Of the sample that a ray came from.
    struct Origin {
        V phase, pixel;
    };

    /// `ior` is the water's.
    ExitWriter(const ExitRayInputs& context, const TileOptics& optics, float ior,
               ExitRays::Rays& result)
        : ior_(ior),
          pane_ior_(context.projection.pane.ior()),
          cone_(optics.cone),
          least_blur_squared_(square(context.least_blur)),
          result_(result) {}

    /// A ray that heads back towards the pane sees the world mirrored in it.
    HWY_INLINE void leave_water(Mask keep, Vec3<V> direction, V blur_squared, const Origin& sample,
                                V weight) {
        const Mask backwards = hn::And(keep, direction.z < 0);
        direction.z = hn::Abs(direction.z);
        if (!hn::AllFalse(Wide(), backwards)) {
            const V mirrored = 1 - sheet_transmittance(direction.z, pane_ior_);
            weight = hn::IfThenElse(backwards, weight * mirrored, weight);
        }
        look_outdoors(keep, direction, blur_squared, sample, weight);
    }

    /// Either the ray can leave the glass, and a ghost of it is reflected back outdoors, or it is
    /// trapped, and other drops let some of it out roughly the way that it is going.
    HWY_INLINE void enter_glass(Mask keep, const Vec3<V>& in_water, const Origin& sample,
                                V weight) {
        if (pane_ior_ == 1) return;
        const V x = ior_ * in_water.x;
        const V y = ior_ * in_water.y;
        const V sine_squared = hn::MulAdd(x, x, y * y);
        const Mask trapped = sine_squared > 1;
        const V cosine = safe_sqrt(1 - sine_squared);
        const V reflectance = cross_interface(cosine, pane_ior_).reflectance;
        const V shrink = freed_sine / hn::Sqrt(at_least(sine_squared, 1));
        const V freed_cosine = splat<V>(std::sqrt(1 - square(freed_sine)));
        const Vec3<V> direction =
            select<V>(trapped, {x * shrink, y * shrink, freed_cosine}, {x, y, cosine});
        const V sample_weight =
            hn::IfThenElse(trapped, splat<V>(freed_from_glass), reflectance / (1 + reflectance));
        const V blur_squared = hn::IfThenElse(trapped, splat<V>(freed_blur_squared),
                                              splat<V>(square(cone_) + ghost_blur_squared));
        look_outdoors(keep, direction, blur_squared, sample, weight * sample_weight);
    }

    HWY_INLINE void make_room(int rays) {
        if (leaving_.size() + rays > ExitRays::Rays::largest_bundle) store_bundle();
    }

    /// Moves the rays that have left the water into the result.
    void store_bundle() {
        if (leaving_.size() == 0) return;
        result_.counts.push_back(leaving_.size());
        const int length = ExitRays::Rays::column_length(leaving_.size());
        for (size_t c = 0; c < ExitRays::Rays::column_count; ++c) {
            result_.values.insert(result_.values.end(), leaving_.column(c),
                                  leaving_.column(c) + length);
        }
        leaving_.clear();
    }

private:
    /// Light trapped in the pane mostly runs off its edge; this much leaves through other drops.
    static constexpr float freed_from_glass = 0.26F;
    /// The freed light leaves widely spread, at an angle to the normal whose sine is about this.
    static constexpr float freed_sine = 0.9F;
    static constexpr float freed_blur_squared = 0.2F;
    /// A ghost reflection has been spread by the drop's curved surface, which sent it back.
    static constexpr float ghost_blur_squared = 0.02F;

    /// `blur_squared` is of the angular radius to average over. The ray's phase picks between the
    /// two nearest mip levels, so that a pixel's samples blend them.
    HWY_INLINE void look_outdoors(Mask keep, const Vec3<V>& direction, V blur_squared,
                                  const Origin& sample, V weight) {
        const V to_map = 1 / (1 + direction.z);
        // A float's bits over 2^23 are its log2 plus 127, or up to 0.09 less. 126.95 centres that
        // error.
        const auto bits = hn::BitCast(
            Ints(), hn::Max(blur_squared * squared(to_map), splat<V>(least_blur_squared_ / 4)));
        const V blur = hn::ConvertTo(Wide(), bits) * 0x1p-23F - 126.95F + sample.phase;
        const auto with_pixel =
            hn::Or(hn::AndNot(hn::Set(Ints(), tile_pixels - 1), hn::BitCast(Ints(), blur)),
                   hn::ConvertTo(Ints(), sample.pixel));
        leaving_.push(keep, {direction.x * to_map, direction.y * to_map,
                             hn::BitCast(Wide(), with_pixel), weight});
    }

    float ior_;
    float pane_ior_;
    float cone_;
    float least_blur_squared_;
    ExitRays::Rays& result_;
    RayQueue<ExitRays::Rays::column_count> leaving_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
