#include "light/scene/whitted.h"

#include "base/image/transfer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/scene/whitted.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "light/scene/lighting-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {
namespace {

/// A packet of branches of the ray tree. Each adds its light, times its throughput, to one sample.
struct Branches {
    using Queue = RayQueue<11>;

    RayPacket rays;
    V3 throughput;
    V travelled;
    V sample;

    static HWY_INLINE Branches from(const Queue::Row& r) {
        return {{{r[0], r[1], r[2]}, {r[3], r[4], r[5]}}, {r[6], r[7], r[8]}, r[9], r[10]};
    }
    HWY_INLINE Queue::Row row() const {
        const auto& [o, d] = rays;
        return {o.x,          o.y,          o.z,          d.x,       d.y,   d.z,
                throughput.x, throughput.y, throughput.z, travelled, sample};
    }
};

HWY_INLINE Branches from_camera(const ThinLens& lens, const CameraSamples& samples, int first) {
    const auto load = [&](const CameraSamples::PerSample& column)
                          HWY_ATTR { return hn::Load(Wide(), &column[first]); };
    const V right = (load(samples.x) - static_cast<float>(lens.middle.x())) * lens.step.x();
    const V up = (static_cast<float>(lens.middle.y()) - load(samples.y)) * lens.step.y();
    const V3 on_lens{load(samples.lens_x), load(samples.lens_y), all(0)};
    V3 ahead = mul_add(V3{right, up, all(-1)}, on_lens, all(-1 / lens.focus));
    if (lens.projection == SceneProjection::equirect) {
        const V across = hn::Cos(Wide(), up);
        ahead = {across * hn::Sin(Wide(), right), hn::Sin(Wide(), up),
                 -across * hn::Cos(Wide(), right)};
    }
    const V3 start = mul_add(on_lens, ahead, all(lens.near_clip));
    return {{all3(lens.position) + transformed(lens.axes, start),
             normalised(transformed(lens.axes, ahead))},
            grey(all(1)),
            all(lens.near_clip),
            counting_from<V>(first)};
}

/// Traces a wavefront, one bounce at a time, and compacts the surviving rays into full vectors.
/// Rays below the throughput cut-off are dropped, since Russian roulette would add noise.
struct WhittedIntegrator {
    const EvaluatedScene& scene;
    float spread;  ///< This is the ray cone's angle, in radians.
    CameraSamples& samples;

    HWY_NOINLINE void follow(Branches::Queue& queue, int bounces_left) const {
        if (queue.size() == 0) return;
        Branches::Queue next;
        queue.drain([&](const Branches::Queue::Row& row, Mask live) HWY_ATTR {
            advance(Branches::from(row), live, bounces_left > 0 ? &next : nullptr);
            if (next.size() > batch - 2 * lanes) follow(next, bounces_left - 1);
        });
        follow(next, bounces_left - 1);
    }

    HWY_INLINE void advance(const Branches& branches, Mask live, Branches::Queue* next) const {
        const RayPacket& rays = branches.rays;
        const Hits hits = first_hits(scene, rays, live);
        const Mask met = hits.intersection.met;
        V3 light = sky_light(scene.sky, hn::AndNot(met, live), rays.direction, spread);
        if (any(met)) {
            const V travelled = branches.travelled + hits.intersection.distance;
            const Surfaces surfaces = surfaces_at(scene, rays, hits, travelled * spread);
            set_where(met, light, surface_light(scene, surfaces, rays.direction));

            const auto branch = [&](const V3& direction, const V3& weight, float side) HWY_ATTR {
                const V3 throughput = branches.throughput * weight;
                const Mask worthwhile =
                    largest(throughput) > static_cast<float>(scene.settings.throughput_cutoff);
                if (next == nullptr || !any(worthwhile)) return;
                const RayPacket onward = surfaces.leaving(normalised(direction), all(side));
                next->push(worthwhile,
                           Branches{onward, throughput, travelled, branches.sample}.row());
            };
            branch(surfaces.reflection, surfaces.reflection_weight, 1);
            branch(surfaces.refraction, surfaces.refraction_weight, -1);
        }
        deposit(light * branches.throughput, branches.sample, live);
    }

    HWY_INLINE void deposit(const V3& light, V sample, Mask live) const {
        const LaneArray3 amounts(light);
        const LaneArray places(sample);
        each_lane(hn::And(live, largest(light) > 0), [&](int i) HWY_ATTR {
            const auto place = static_cast<int>(places[i]);
            samples.light[0][place] += amounts.x[i];
            samples.light[1][place] += amounts.y[i];
            samples.light[2][place] += amounts.z[i];
        });
    }
};

/// Applies `srgb_decode` to each lane, after clamping it to 1.
HWY_INLINE V decoded(V value) {
    const Mask curved = value > srgb_toe_end * srgb_toe_slope;
    const V toe = value * (1 / srgb_toe_slope);
    if (!any(curved)) return toe;
    const V light = power((value + 0.055F) * (1 / 1.055F), all(2.4F));
    return hn::IfThenElse(curved, hn::IfThenElse(value < 1, light, all(1)), toe);
}

}  // namespace

void trace_samples(const EvaluatedScene& scene, const ThinLens& lens, float footprint,
                   CameraSamples& samples) {
    Branches::Queue queue;
    for (int i = 0; i < samples.count; i += lanes) {
        queue.push(std::min(lanes, samples.count - i), from_camera(lens, samples, i).row());
    }
    samples.light = {};
    WhittedIntegrator{scene, footprint * lens.step.maxCoeff(), samples}.follow(
        queue, scene.settings.max_depth);

    const bool display = scene.settings.shading == Shading::display;
    for (CameraSamples::PerSample& channel : samples.light) {
        for (int i = 0; i < samples.count; i += lanes) {
            const V value = at_most(hn::Load(Wide(), &channel[i]), far_away);
            hn::Store(display ? decoded(value) : value, Wide(), &channel[i]);
        }
    }
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot::scene {

HWY_EXPORT(trace_samples);

void trace(const EvaluatedScene& scene, const ThinLens& lens, float footprint,
           CameraSamples& samples) {
    HWY_DYNAMIC_DISPATCH(trace_samples)(scene, lens, footprint, samples);
}

}  // namespace rainshot::scene
#endif
