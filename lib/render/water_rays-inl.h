#if defined(RAINSHOT_RENDER_WATER_RAYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_WATER_RAYS_INL_H
#undef RAINSHOT_RENDER_WATER_RAYS_INL_H
#else
#define RAINSHOT_RENDER_WATER_RAYS_INL_H
#endif

#include "optics/dielectric-inl.h"
#include "render/dome_lookup-inl.h"
#include "render/water_tile.h"
#include "surface/field-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Follows rays from the glass, through one group's water, until they leave it.
class WaterRays {
public:
    /// `slope` is that of the middle of the tile, and `index` the water's.
    WaterRays(const TileContext& context, const Vec2& slope, float index, Dome::Texel* pixels)
        : index_(index),
          pane_index_(context.camera.pane_index()),
          cone_(context.cone),
          pixel_size_(static_cast<float>(context.raster.step * context.camera.apparent_distance())),
          lookups_(context.dome, pixels) {
        const auto cosine = static_cast<float>(1 / std::sqrt(1 + slope.squaredNorm()));
        const Crossing<V> inner = cross_interface(splat<V>(cosine), pane_index_);
        const Crossing<V> outer = cross_interface(inner.cos_t, index_ / pane_index_);
        entering_ = hn::GetLane((1 - inner.reflectance) * (1 - outer.reflectance));
        // Off the axis, the lens is further away and seen at a slant.
        cone_ *= cosine * std::sqrt(cosine);
    }

    /// Queues the samples that are under water. They come from the camera with this slope, and
    /// reach the outer face at `point`. `weight` is their share of the pixel.
    HWY_INLINE void enter(Group group, Mask live, const Triple<V>& point, V slope_x, V slope_y,
                          V phase, V weight, V pixel) {
        const Field<V> field = field_of(group, point, phase - 0.5F);
        const V scale =
            (1 / index_) /
            hn::Sqrt(hn::MulAdd(slope_x, slope_x, hn::MulAdd(slope_y, slope_y, splat<V>(1))));
        const Triple<V> direction = outwards(slope_x * scale, slope_y * scale);
        entered_.push(hn::And(live, field.depth > 0),
                      {point.x, point.y, direction.x, direction.y,
                       step_to_surface(field, direction), phase, weight, pixel});
    }

    /// Traces what has entered, and adds its share of each pixel to `coverage`.
    void trace(Group group, float motion, bool running, float* coverage) {
        const float* weights = entered_.column(6);
        const float* pixels = entered_.column(7);
        for (int i = 0; i < entered_.size(); ++i)
            coverage[static_cast<int>(pixels[i])] += weights[i];

        motion_ = motion;
        faintest_ = running ? 0.15F : 0.04F;
        entered_.drain([&](const RayQueue<8>::Row& row, Mask live) HWY_ATTR {
            const auto& [x, y, toward_x, toward_y, guess, phase, weight, pixel] = row;
            const Ray ray{{x, y, splat<V>(0)},
                          outwards(toward_x, toward_y),
                          phase,
                          weight * entering_,
                          weight,
                          pixel};
            advance(group, live, ray, guess, 1);
        });
        bounce(group);
    }

    void finish() { lookups_.flush(); }

private:
    static constexpr int most_bounces = 8;
    static constexpr int most_steps = 5;
    /// A step shorter than this share of the radius is taken without another look at the field.
    static constexpr float last_step = 0.06F;
    /// On the area of a lookup, since interpolating the dome blurs it further.
    static constexpr float narrower = 0.6F;
    /// Light trapped in the pane mostly runs off its edge; this much leaves through other drops.
    static constexpr float freed_from_glass = 0.26F;

    struct Ray {
        Triple<V> origin, direction;
        V phase, weight, sample_weight, pixel;
    };

    struct Hit {
        V distance;
        Mask on_glass;
        Field<V> field;
    };

    static HWY_INLINE Triple<V> outwards(V x, V y) {
        return {x, y, hn::Sqrt(hn::NegMulAdd(x, x, hn::NegMulAdd(y, y, splat<V>(1))))};
    }

    static HWY_INLINE Hit next_hit(Group group, const Ray& ray, V guess) {
        const V to_glass =
            hn::IfThenElse(ray.direction.z < -1e-6F, -ray.origin.z / ray.direction.z, splat<V>(1));
        V distance = hn::Min(guess, to_glass);
        for (int i = 1;; ++i) {
            Field<V> field =
                field_of(group, moved(ray.origin, ray.direction, distance), ray.phase - 0.5F);
            const V next =
                hn::Min(at_least(distance + step_to_surface(field, ray.direction), 0), to_glass);
            const V turn = (next - distance) * field.falloff;
            const Mask far =
                squared(turn) > square(last_step) * dot(field.gradient, field.gradient);
            if (i == most_steps || hn::AllFalse(Wide(), far)) {
                field.gradient = moved(field.gradient, ray.direction, -turn);
                return {next, next >= to_glass, normalised(field)};
            }
            // A lane that has arrived stays put, so that it does not depend on its neighbours.
            distance = hn::IfThenElse(far, next, distance);
        }
    }

    /// Follows the rays that were reflected inside the water.
    void bounce(Group group) {
        for (int count = 1; count <= most_bounces && bouncing_.size() > 0; ++count) {
            // Each curved mirror spreads the beam.
            const auto spread = static_cast<float>(std::min(1 + 2 * count, 6));
            bouncing_.drain([&](const RayQueue<11>::Row& r, Mask live) HWY_ATTR {
                const Ray ray{{r[0], r[1], r[2]}, {r[3], r[4], r[5]}, r[6], r[7], r[8], r[9]};
                advance(group, live, ray, r[10], spread);
            });
        }
        bouncing_.drain([](const RayQueue<11>::Row& /*row*/, Mask /*live*/) {});
    }

    HWY_INLINE void advance(Group group, Mask live, const Ray& ray, V guess, float spread) {
        const Hit hit = next_hit(group, ray, guess);
        const Triple<V> normal = hit.field.gradient * splat<V>(-1);
        const Crossing<V> crossing = cross_interface(dot(ray.direction, normal), 1 / index_);
        Triple<V> onward = reflected(ray.direction, normal, crossing);
        V onward_weight = ray.weight * crossing.reflectance;

        const Mask leaves = hn::AndNot(hit.on_glass, hn::And(live, crossing.cos_t > 0));
        if (!hn::AllFalse(Wide(), leaves)) {
            const Spread<V> bend = bending(crossing, hit.field.falloff);
            const Spread<V> cone = cone_scale(crossing, bend, hit.distance);
            // The cone and what the sample stands for are ellipses; this disc has their area.
            const float swept = pixel_size_ * (pixel_size_ + motion_) * square(spread);
            const V sample_area = ray.sample_weight * (swept * narrower / static_cast<float>(pi));
            const V blur_squared = hn::MulAdd(splat<V>(square(cone_) * narrower),
                                              hn::Abs(cone.radial * cone.tangential),
                                              sample_area * bend.radial * bend.tangential);
            leave_water(leaves, refracted(ray.direction, normal, crossing, 1 / index_),
                        blur_squared, ray, ray.weight - onward_weight);
        }

        const Mask enters_glass = hn::And(live, hit.on_glass);
        if (!hn::AllFalse(Wide(), enters_glass)) {
            const Crossing<V> base = cross_interface(-ray.direction.z, pane_index_ / index_);
            enter_glass(enters_glass, ray, ray.weight * (1 - base.reflectance));
            onward =
                chosen(hit.on_glass, {ray.direction.x, ray.direction.y, -ray.direction.z}, onward);
            onward_weight =
                hn::IfThenElse(hit.on_glass, ray.weight * base.reflectance, onward_weight);
        }

        const Mask bounces = hn::And(live, onward_weight > faintest_ * ray.sample_weight);
        if (hn::AllFalse(Wide(), bounces)) return;
        const Triple<V> point = moved(ray.origin, ray.direction, hit.distance);
        bouncing_.push(bounces, {point.x, point.y, at_least(point.z, 0), onward.x, onward.y,
                                 onward.z, ray.phase, onward_weight, ray.sample_weight, ray.pixel,
                                 2 * crossing.cos_i / hit.field.falloff});
    }

    /// A ray that heads back towards the pane sees the world mirrored in it.
    HWY_INLINE void leave_water(Mask keep, Triple<V> direction, V blur_squared, const Ray& ray,
                                V weight) {
        const Mask backwards = hn::And(keep, direction.z < 0);
        direction.z = hn::Abs(direction.z);
        if (!hn::AllFalse(Wide(), backwards)) {
            const V mirrored = 1 - sheet_transmittance(direction.z, pane_index_);
            weight = hn::IfThenElse(backwards, weight * mirrored, weight);
        }
        lookups_.add(keep, direction, blur_squared, ray.phase, weight, ray.pixel);
    }

    /// Either the ray can leave the glass, and a ghost of it is reflected back outdoors, or it is
    /// trapped, and other drops let some of it out roughly the way that it is going.
    HWY_INLINE void enter_glass(Mask keep, const Ray& ray, V weight) {
        if (pane_index_ == 1) return;
        const V x = index_ * ray.direction.x;
        const V y = index_ * ray.direction.y;
        const V sine_squared = hn::MulAdd(x, x, y * y);
        const Mask trapped = sine_squared > 1;
        const V cosine = safe_sqrt(1 - sine_squared);
        const V reflectance = cross_interface(cosine, pane_index_).reflectance;
        const V shrink = 0.9F / hn::Sqrt(at_least(sine_squared, 1));
        const Triple<V> direction =
            chosen<V>(trapped, {x * shrink, y * shrink, splat<V>(0.436F)}, {x, y, cosine});
        const V share =
            hn::IfThenElse(trapped, splat<V>(freed_from_glass), reflectance / (1 + reflectance));
        const V blur_squared =
            hn::IfThenElse(trapped, splat<V>(0.2F), splat<V>(square(cone_) + 0.02F));
        lookups_.add(keep, direction, blur_squared, ray.phase, weight * share, ray.pixel);
    }

    float index_;
    float pane_index_;
    float cone_;
    float pixel_size_;
    float entering_ = 1;
    float motion_ = 0;
    float faintest_ = 0;  ///< Reflections weaker than this share of a sample are not followed.
    DomeLookups lookups_;
    RayQueue<8> entered_;
    RayQueue<11> bouncing_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
