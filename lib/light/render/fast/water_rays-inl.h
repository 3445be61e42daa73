#if defined(RAINSHOT_RENDER_WATER_RAYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_WATER_RAYS_INL_H
#undef RAINSHOT_RENDER_WATER_RAYS_INL_H
#else
#define RAINSHOT_RENDER_WATER_RAYS_INL_H
#endif

#include <utility>

#include "light/render/fast/exit_writer-inl.h"
#include "water/surface/field-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Follows rays from the glass, through one group's water, until they leave it.
///
/// Rays go in packs, and each stage is a short loop over a pack. The processor overlaps the turns
/// of such a loop, where one long chain for each vector would leave it mostly waiting.
class WaterRays {
public:
    /// Rays in a pack, whatever the width of a vector, so that their light is summed in one order.
    static constexpr int pack = 128;

    /// `ior` is the water's. Each sample that meets no water takes one from its pixel in
    /// `wet_samples`.
    WaterRays(const ExitRayInputs& context, const TileOptics& optics, float ior,
              int32_t* wet_samples, ExitRays::Rays& result)
        : optics_(optics),
          ior_(ior),
          pane_ior_(context.projection.pane.ior()),
          cone_(optics.cone),
          wet_samples_(wet_samples),
          exits_(context, optics, ior, result) {
        // Across a tile, Fresnel's transmittance is as good as linear in the cosine.
        const auto entering = [&](float cosine) HWY_ATTR {
            return hn::GetLane(entering_water(splat<V>(cosine), pane_ior_, ior_));
        };
        const float cosine = optics.in_air.z();
        entering_rate_ = (entering(cosine) - entering(0.99F * cosine)) / (0.01F * cosine);
        entering_ = entering(cosine) - entering_rate_ * cosine;
    }

    void begin(Group group) {
        group_ = group;
        throughput_cutoff_ = is_running(group) ? 0.15F : 0.04F;
    }

    struct Samples {
        Vec3<V> point;  ///< On the outer face.
        Vec3<V> in_air;
        V phase;          ///< Its instant, from 0 to 1 while the shutter is open.
        V sample_weight;  ///< Of its pixel.
        V area;           ///< Of the pane, that it stands for.
        V pixel;
        V guess;  ///< At the distance to the surface.
    };

    /// `nearby` holds the primitives that these can meet first, and must last for a pack.
    HWY_INLINE void enter(Group nearby, Mask live, const Samples& samples) {
        const V entering = at_least(
            hn::MulAdd(samples.in_air.z, splat<V>(entering_rate_), splat<V>(entering_)), 1e-3F);
        add<true>({samples.point, direction_in(ior_, samples.in_air), samples.phase,
                   samples.sample_weight * entering, samples.sample_weight * throughput_cutoff_,
                   samples.area, samples.pixel, samples.guess, live, nearby},
                  1);
    }

    /// Follows what has entered, a batch at most, through all its reflections.
    void follow() {
        advance<true>(1);
        meet_from_air();
        for (int count = 1; count <= most_bounces && bouncing_.size() > 0; ++count) {
            // Each curved mirror spreads the beam.
            const auto spread = static_cast<float>(std::min(1 + 2 * count, 6));
            bouncing_.drain([&](const RayQueue<12>::Row& row, Mask live) HWY_ATTR {
                const auto& [x, y, z, dx, dy, dz, phase, weight, throughput_cutoff, area, pixel,
                             probe] = row;
                add<false>({{x, y, z},
                            {dx, dy, dz},
                            phase,
                            weight,
                            throughput_cutoff,
                            area,
                            pixel,
                            probe,
                            live,
                            group_},
                           spread);
            });
            advance<false>(spread);
        }
        bouncing_.clear();
    }

    void finish() { exits_.store_bundle(); }

private:
    static constexpr int most_bounces = 8;
    static constexpr int most_steps = 5;
    /// A step shorter than this fraction of the radius is taken without another look at the field.
    static constexpr float last_step = 0.06F;
    /// A lookup asks for this fraction of its ray cone's area, since interpolation blurs it
    /// further.
    static constexpr float cone_area_scale = 0.6F;

    struct Ray {
        Vec3<V> origin, direction;
        V phase, weight;
        V throughput_cutoff;  ///< Weaker reflections are not followed.
        V area, pixel;
        V probe;  ///< The distance along it at which the field is next evaluated.
        Mask live;
        Group nearby;
    };

    struct Hit {
        V distance;
        Mask on_glass;
        Field<V> field;
        Crossing<V> crossing;
    };

    /// Some of the vectors of a pack. It is made without branches, which would be mispredicted.
    class Shortlist {
    public:
        HWY_INLINE void add_if(Mask any, int index) {
            indices_[count_] = index;
            count_ += hn::AllFalse(Wide(), any) ? 0 : 1;
        }
        const int* begin() const { return indices_.data(); }
        const int* end() const { return begin() + count_; }
        bool empty() const { return count_ == 0; }

    private:
        std::array<int, pack / lanes> indices_;
        int count_ = 0;
    };

    template <bool Entering>
    HWY_INLINE void add(const Ray& ray, float spread) {
        rays_[count_++] = ray;
        if (count_ == pack / lanes) advance<Entering>(spread);
    }

    /// Takes the pack to its next hits, where light leaves, and queues what is reflected there.
    template <bool Entering>
    HWY_NOINLINE void advance(float spread) {
        const Shortlist wet = find_hits<Entering>();
        count_ = 0;
        Shortlist leaving;
        Shortlist grounded;
        Shortlist reflecting;
        for (const int i : wet) {
            Hit& hit = hits_[i];
            const Ray& ray = rays_[i];
            hit.field = normalised(hit.field);
            hit.crossing = cross_interface(-dot(ray.direction, hit.field.gradient), 1 / ior_);
            leaving.add_if(leaves(ray, hit), i);
            if (!Entering) grounded.add_if(hn::And(ray.live, hit.on_glass), i);
        }
        for (const int i : leaving) refract(rays_[i], hits_[i], spread);
        for (const int i : grounded) meet_glass(rays_[i], hits_[i]);
        for (const int i : wet) {
            Ray& ray = rays_[i];
            ray.weight = ray.weight * hits_[i].crossing.reflectance;
            ray.live = hn::And(ray.live, ray.weight > ray.throughput_cutoff);
            reflecting.add_if(ray.live, i);
        }
        for (const int i : reflecting) reflect(rays_[i], hits_[i]);
        exits_.make_room(pack);
    }

    /// Returns the vectors that hold any ray under water.
    template <bool Entering>
    HWY_INLINE Shortlist find_hits() {
        Shortlist wet;
        Shortlist far;
        for (int i = 0; i < count_; ++i) {
            if (!Entering) rays_[i].probe = hn::Min(rays_[i].probe, to_glass(rays_[i]));
            look(i);
        }
        for (int i = 0; i < count_; ++i) {
            if (Entering) keep_wet(rays_[i], hits_[i].field);
            wet.add_if(rays_[i].live, i);
            far.add_if(step<Entering>(rays_[i], hits_[i]), i);
        }
        for (int steps = 1; steps < most_steps && !far.empty(); ++steps) {
            const Shortlist marching = std::exchange(far, {});
            for (const int i : marching) look(i);
            for (const int i : marching) far.add_if(step<Entering>(rays_[i], hits_[i]), i);
        }
        count_misses();
        return wet;
    }

    HWY_NOINLINE void look(int index) {
        const Ray& ray = rays_[index];
        hits_[index].field =
            field_of(ray.nearby, mul_add(ray.origin, ray.direction, ray.probe), ray.phase - 0.5F);
    }

    /// The field at the probe, carried back to the glass, tells which samples are under water.
    HWY_INLINE void keep_wet(Ray& ray, const Field<V>& field) {
        const V depth = depth_along(field, ray.direction, -ray.probe);
        const Mask wet = depth > 0;
        Mask dry = hn::AndNot(wet, ray.live);
        ray.live = hn::And(wet, ray.live);
        if (optics_.slanted) {
            const Field<V> on_glass{
                depth, mul_add(field.gradient, ray.direction, ray.probe * field.falloff),
                field.falloff};
            const Vec3<V> in_air = air_direction(ray.direction.x, ray.direction.y);
            const Mask meets = hn::And(dry, depth + rise_along(on_glass, in_air) > 0);
            dry = hn::AndNot(meets, dry);
            if (!hn::AllFalse(Wide(), meets)) {
                const Vec3<V> point = mul_add(ray.origin, in_air, step_into(on_glass, in_air));
                from_air_.push(
                    meets, {point.x, point.y, point.z, ray.direction.x, ray.direction.y, ray.phase,
                            ray.weight, ray.throughput_cutoff, ray.area, ray.pixel});
            }
        }
        missed_.push(dry, {ray.pixel});
    }

    /// Of a ray that has this x and y in the water.
    HWY_INLINE Vec3<V> air_direction(V x, V y) const {
        return {x * ior_, y * ior_, safe_sqrt(1 - hn::MulAdd(x, x, y * y) * square(ior_))};
    }

    /// Rays that left dry glass at a slant, and met a drop's flank. Some of the light is mirrored
    /// there, and the rest goes on inside as if it had been reflected.
    HWY_INLINE void meet_from_air() {
        int count = 0;
        from_air_.drain([&](const RayQueue<10>::Row& row, Mask live) HWY_ATTR {
            const auto& [x, y, z, dx, dy, phase, entered, cutoff, area, pixel] = row;
            const Vec3<V> in_air = air_direction(dx, dy);
            Vec3<V> point{x, y, z};
            Field<V> field = field_of(group_, point, phase - 0.5F);
            point = mul_add(point, in_air, hn::Max(step_into(field, in_air), -z));
            field = field_of(group_, point, phase - 0.5F);
            // From afar, the sphere that picked these rays can be much larger than the drop.
            const Mask hits = field.depth + rise_along(field, in_air) +
                                  0.002F * dot(field.gradient, field.gradient) / field.falloff >
                              0;
            missed_.push(hn::AndNot(hits, live), {pixel});
            live = hn::And(hits, live);
            const V step = hn::Max(step_into(field, in_air), -point.z);
            point = mul_add(point, in_air, step);
            field.gradient = mul_add(field.gradient, in_air, -step * field.falloff);
            field = normalised(field);

            const V weight = entered * sheet_transmittance(in_air.z, pane_ior_) /
                             at_least(entering_water(in_air.z, pane_ior_, ior_), 1e-3F);
            const Crossing<V> crossing = cross_interface(dot(in_air, field.gradient), ior_);
            const V spread = area * squared(field.falloff) / at_least(crossing.cos_i, 0.2F);
            exits_.leave_water(live, reflected(in_air, field.gradient, crossing),
                               spread + square(cone_), {phase, pixel},
                               weight * crossing.reflectance);
            const Vec3<V> inside = refracted(in_air, field.gradient, crossing, ior_);
            bouncing_.push(
                live, {point.x, point.y, at_least(point.z, 0), inside.x, inside.y, inside.z, phase,
                       weight * (1 - crossing.reflectance), cutoff, area + optics_.lens_area, pixel,
                       2 * crossing.cos_t / field.falloff});
            count += lanes;
            if (count % pack == 0) exits_.make_room(pack);
        });
        exits_.make_room(pack);
        count_misses();
    }

    HWY_INLINE void count_misses() {
        const float* pixels = missed_.column(0);
        for (int i = 0, count = missed_.size(); i < count; ++i)
            --wet_samples_[static_cast<int>(pixels[i])];
        missed_.clear();
    }

    static HWY_INLINE V to_glass(const Ray& ray) {
        return hn::IfThenElse(ray.direction.z < -1e-6F, -ray.origin.z / ray.direction.z,
                              splat<V>(1));
    }

    /// From the probe to the surface. Returns the rays for which that was too far to trust.
    template <bool Entering>
    static HWY_INLINE Mask step(Ray& ray, Hit& hit) {
        Field<V>& field = hit.field;
        const V limit = Entering ? splat<V>(1) : to_glass(ray);
        hit.distance =
            hn::Min(at_least(ray.probe + step_to_surface(field, ray.direction), 0), limit);
        hit.on_glass = hit.distance >= limit;
        const V turn = (hit.distance - ray.probe) * field.falloff;
        const Mask far = hn::And(
            ray.live, squared(turn) > square(last_step) * dot(field.gradient, field.gradient));
        field.gradient = mul_add(field.gradient, ray.direction, -turn);
        // A lane that has arrived stays put, so that it does not depend on its neighbours.
        ray.probe = hn::IfThenElse(far, hit.distance, ray.probe);
        return far;
    }

    static HWY_INLINE Mask leaves(const Ray& ray, const Hit& hit) {
        return hn::AndNot(hit.on_glass, hn::And(ray.live, hit.crossing.cos_t > 0));
    }

    static HWY_INLINE Vec3<V> normal_at(const Hit& hit) {
        return hit.field.gradient * splat<V>(-1);
    }

    HWY_INLINE void refract(const Ray& ray, const Hit& hit, float spread) {
        const Spread<V> bend = bending(hit.crossing, hit.field.falloff);
        const Spread<V> cone = cone_scale(hit.crossing, bend, hit.distance + optics_.focus_depth);
        // The ray cone, as docs/architecture.md derives it. The lens and the sample each spread the
        // ray over an ellipse, and this disc has their combined area.
        const V sample = ray.area * (square(spread) * cone_area_scale / static_cast<float>(pi));
        const V blur_squared = hn::MulAdd(splat<V>(square(cone_) * cone_area_scale),
                                          hn::Abs(cone.radial * cone.tangential),
                                          sample * bend.radial * bend.tangential);
        exits_.leave_water(leaves(ray, hit),
                           refracted(ray.direction, normal_at(hit), hit.crossing, 1 / ior_),
                           blur_squared, {ray.phase, ray.pixel},
                           hn::NegMulAdd(ray.weight, hit.crossing.reflectance, ray.weight));
    }

    HWY_INLINE void meet_glass(const Ray& ray, Hit& hit) {
        const V reflectance = cross_interface(-ray.direction.z, pane_ior_ / ior_).reflectance;
        exits_.enter_glass(hn::And(ray.live, hit.on_glass), ray.direction, {ray.phase, ray.pixel},
                           ray.weight * (1 - reflectance));
        hit.crossing.reflectance =
            hn::IfThenElse(hit.on_glass, reflectance, hit.crossing.reflectance);
    }

    HWY_INLINE void reflect(const Ray& ray, const Hit& hit) {
        const Vec3<V> point = mul_add(ray.origin, ray.direction, hit.distance);
        const Vec3<V> onward =
            select(hit.on_glass, {ray.direction.x, ray.direction.y, -ray.direction.z},
                   reflected(ray.direction, normal_at(hit), hit.crossing));
        bouncing_.push(ray.live,
                       {point.x, point.y, at_least(point.z, 0), onward.x, onward.y, onward.z,
                        ray.phase, ray.weight, ray.throughput_cutoff, ray.area + optics_.lens_area,
                        ray.pixel, 2 * hit.crossing.cos_i / hit.field.falloff});
    }

    const TileOptics& optics_;
    float ior_;
    float pane_ior_;
    float cone_;
    float entering_ = 1;
    float entering_rate_ = 0;
    float throughput_cutoff_ = 0;  ///< As a fraction of a sample.
    Group group_;
    int32_t* wet_samples_;
    ExitWriter exits_;
    int count_ = 0;
    std::array<Ray, pack / lanes> rays_;
    std::array<Hit, pack / lanes> hits_;
    RayQueue<1> missed_;
    RayQueue<10> from_air_;
    RayQueue<12> bouncing_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
