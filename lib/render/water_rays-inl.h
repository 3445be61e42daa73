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
    WaterRays(const TileContext& context, Dome::Texel* pixels)
        : pane_index_(context.camera.pane_index()),
          cone_(static_cast<float>(context.camera.cone())),
          pixel_size_(static_cast<float>(context.raster.step * context.camera.apparent_distance())),
          lookups_(context.dome, pixels) {}

    /// Starts rays that come from the camera with this slope, and meet the water at `point`.
    /// `weight` is their share of the pixel.
    HWY_INLINE void start(Group group, Mask live, const Triple<V>& point, V slope_x, V slope_y,
                          V phase, V weight, V pixel) {
        const Triple<V> in_air = normalised(Triple<V>{slope_x, slope_y, splat<V>(1)});
        const Crossing<V> inner = cross_interface(in_air.z, pane_index_);
        const Crossing<V> outer = cross_interface(inner.cos_t, water_index / pane_index_);
        const V transmitted = (1 - inner.reflectance) * (1 - outer.reflectance);
        const Ray ray{
            point,  {in_air.x * (1 / water_index), in_air.y * (1 / water_index), outer.cos_t},
            phase,  weight * transmitted,
            weight, pixel};
        // Off the axis, the lens is further away and seen at a slant.
        advance(group, live, ray, square(cone_) * in_air.z * squared(in_air.z), 1);
    }

    /// Follows the rays that were reflected inside the water.
    void bounce(Group group) {
        for (int count = 1; count <= most_bounces && bouncing_.size() > 0; ++count) {
            // Each curved mirror spreads the beam.
            const auto spread = static_cast<float>(std::min(1 + 2 * count, 6));
            bouncing_.drain([&](const RayQueue<10>::Row& r, Mask live) HWY_ATTR {
                const Ray ray{{r[0], r[1], r[2]}, {r[3], r[4], r[5]}, r[6], r[7], r[8], r[9]};
                advance(group, live, ray, splat<V>(square(cone_)), spread);
            });
        }
        bouncing_.drain([](const RayQueue<10>::Row& /*row*/, Mask /*live*/) {});
    }

    void finish() { lookups_.flush(); }

private:
    static constexpr int most_bounces = 8;
    static constexpr int most_steps = 6;
    /// Reflections weaker than this share of a sample are not followed.
    static constexpr float faintest = 0.06F;
    /// Light trapped in the pane mostly runs off its edge; this much leaves through other drops.
    static constexpr float freed_from_glass = 0.2F;

    struct Ray {
        Triple<V> origin, direction;
        V phase, weight, sample_weight, pixel;
    };

    struct Hit {
        V distance;
        Mask on_glass;
        Field<V> field;
    };

    /// Steps to where a sphere with the field's depth, slope and curvature would end. That is exact
    /// on a spherical cap, and converges like Newton's method on anything else.
    static HWY_INLINE Hit next_hit(Group group, const Ray& ray) {
        const V time = ray.phase - 0.5F;
        const V to_glass =
            hn::IfThenElse(ray.direction.z < -1e-6F, -ray.origin.z / ray.direction.z, splat<V>(1));
        V distance = hn::Zero(Wide());
        Field<V> field = field_of(group, ray.origin, time);
        Mask moving = hn::FirstN(Wide(), lanes);
        for (int i = 0; i < most_steps; ++i) {
            const V slope = dot(field.gradient, ray.direction);
            const V root = safe_sqrt(hn::MulAdd(2 * field.curvature, field.depth, squared(slope)));
            const V next =
                hn::Min(at_least(distance + (slope + root) / field.curvature, 0), to_glass);
            // A lane that has arrived stays put, so that it does not depend on its neighbours.
            moving = hn::And(moving, hn::Abs(next - distance) * field.curvature > 2e-3F);
            if (hn::AllFalse(Wide(), moving)) break;
            distance = hn::IfThenElse(moving, next, distance);
            field = field_of(group, moved(ray.origin, ray.direction, distance), time);
        }
        return {distance, (to_glass - distance) * field.curvature < 2.1e-3F, field};
    }

    HWY_INLINE void advance(Group group, Mask live, const Ray& ray, V cone_squared, float spread) {
        const Hit hit = next_hit(group, ray);
        const Triple<V> normal = outward_normal(hit.field);
        const Crossing<V> crossing = cross_interface(dot(ray.direction, normal), 1 / water_index);
        Triple<V> onward = reflected(ray.direction, normal, crossing);
        V onward_weight = ray.weight * crossing.reflectance;

        const Mask leaves = hn::AndNot(hit.on_glass, hn::And(live, crossing.cos_t > 0));
        if (!hn::AllFalse(Wide(), leaves)) {
            const Spread<V> bend = bending(crossing, hit.field.curvature);
            const Spread<V> cone = cone_scale(crossing, bend, hit.distance);
            // The cone and the sample's share of the pixel are ellipses; this disc has their area.
            const V sample_area =
                ray.sample_weight * (square(pixel_size_ * spread) / static_cast<float>(pi));
            const V blur_squared = hn::MulAdd(cone_squared, hn::Abs(cone.radial * cone.tangential),
                                              sample_area * bend.radial * bend.tangential);
            leave_water(leaves, refracted(ray.direction, normal, crossing, 1 / water_index),
                        blur_squared, ray, ray.weight - onward_weight);
        }

        const Mask enters_glass = hn::And(live, hit.on_glass);
        if (!hn::AllFalse(Wide(), enters_glass)) {
            const Crossing<V> base = cross_interface(-ray.direction.z, pane_index_ / water_index);
            enter_glass(enters_glass, ray, ray.weight * (1 - base.reflectance), cone_squared);
            onward =
                chosen(hit.on_glass, {ray.direction.x, ray.direction.y, -ray.direction.z}, onward);
            onward_weight =
                hn::IfThenElse(hit.on_glass, ray.weight * base.reflectance, onward_weight);
        }

        const Mask bounces = hn::And(live, onward_weight > faintest * ray.sample_weight);
        if (hn::AllFalse(Wide(), bounces)) return;
        const Triple<V> point = moved(ray.origin, ray.direction, hit.distance);
        bouncing_.push(bounces, {point.x, point.y, at_least(point.z, 0), onward.x, onward.y,
                                 onward.z, ray.phase, onward_weight, ray.sample_weight, ray.pixel});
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
    HWY_INLINE void enter_glass(Mask keep, const Ray& ray, V weight, V cone_squared) {
        if (pane_index_ == 1) return;
        const V x = water_index * ray.direction.x;
        const V y = water_index * ray.direction.y;
        const V sine_squared = hn::MulAdd(x, x, y * y);
        const Mask trapped = sine_squared > 1;
        const V cosine = safe_sqrt(1 - sine_squared);
        const V reflectance = cross_interface(cosine, pane_index_).reflectance;
        const V shrink = 0.9F / hn::Sqrt(at_least(sine_squared, 1));
        const Triple<V> direction =
            chosen<V>(trapped, {x * shrink, y * shrink, splat<V>(0.436F)}, {x, y, cosine});
        const V share =
            hn::IfThenElse(trapped, splat<V>(freed_from_glass), reflectance / (1 + reflectance));
        const V blur_squared = hn::IfThenElse(trapped, splat<V>(0.2F), cone_squared + 0.005F);
        lookups_.add(keep, direction, blur_squared, ray.phase, weight * share, ray.pixel);
    }

    float pane_index_;
    float cone_;
    float pixel_size_;
    DomeLookups lookups_;
    RayQueue<10> bouncing_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
