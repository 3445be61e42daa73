#include "light/render/reference/reference_path.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/bins.h"
#include "light/optics/dielectric-inl.h"
#include "water/surface/one_lane.h"

namespace rainshot {
namespace {

constexpr int most_events = 32;
constexpr float throughput_cutoff = 0.015F;

Box wet_area(std::span<const Primitive> primitives) {
    Box area;
    for (const Primitive& primitive : primitives) area = area.joined(primitive.bounds);
    return area.grown(1.0_mm);
}

}  // namespace

class ReferencePaths::Path {
public:
    Path(const ReferencePaths& scene, const Start& start, float ior, Random& random)
        : scene_(scene),
          camera_(scene.inputs_.view.camera),
          pane_(scene.inputs_.view.pane),
          random_(random),
          ior_(ior),
          time_(start.time),
          roulette_(start.roulette) {
        const Vec2 lens = start.lens * camera_.aperture_radius;
        const Pose& pose = camera_.pose;
        const Eigen::Vector3d origin = pose.position + pose.rotation.leftCols<2>() * lens;
        const Eigen::Vector3d direction =
            pose.direction(camera_.raster.slope_at(start.pixel.x(), start.pixel.y()) -
                           lens / camera_.focus)
                .normalized();
        if (direction.z() <= 0) return;
        const Eigen::Vector3d inner =
            origin - direction * ((origin.z() + pane_.thickness) / direction.z());
        const Ray ray{inner.cast<float>(), direction.cast<float>(), 1, In::room, 0};
        split(ray, Vec3f::UnitZ(), pane_.ior(), In::glass);
    }

    /// Whatever does not reach the world outside is as bright as the room. That includes light
    /// that stays trapped in the pane, and so runs on to its frame.
    Result follow() {
        result_.light += scene_.inputs_.light.room;
        while (waiting_ > 0) advance(rays_[--waiting_]);
        return result_;
    }

private:
    enum class In : uint8_t { room, glass, water, air };

    struct Ray {
        Vec3f point;
        Vec3f direction;
        float weight;
        In medium;
        int events;
    };

    struct Probe {
        float depth = -1;
        float step =
            1;  ///< No surface is nearer than this, or else it is a small fraction of a drop.
        Field<One> field{};
        Group group;
    };

    /// A `rising` ray is done with water that is already beneath it.
    Probe probe(const Vec3f& point, bool rising = false) const {
        Probe result;
        const Groups& groups = scene_.water_.at(point.head<2>().cast<double>());
        for (size_t i = 0; i < groups.size(); ++i) {
            const auto below = [&](const Primitive* primitive) {
                return primitive->height < point.z();
            };
            if (rising && std::ranges::all_of(groups[i], below)) continue;
            const Field<One> field = field_of(groups[i], as_lanes(point), splat<One>(time_));
            const float depth = hn::GetLane(field.depth);
            // Inside, the gradient understates the way to the surface; this is its length there.
            const float falloff = hn::GetLane(field.falloff);
            const float steepness = std::sqrt(as_vector(field.gradient).squaredNorm() +
                                              2 * falloff * std::max(depth, 0.0F));
            result.step = std::min(result.step, std::max(0.85F * std::abs(depth) / steepness,
                                                         0.04F * steepness / falloff));
            if (result.group.empty() || depth > result.depth) {
                result.depth = depth;
                result.field = field;
                result.group = groups[i];
            }
        }
        return result;
    }

    /// Takes a ray to its next interface.
    void advance(Ray ray) {
        const float pane = pane_.ior();
        if (ray.medium == In::glass) {
            ray.point += ray.direction * (pane_.thickness / std::abs(ray.direction.z()));
            if (ray.direction.z() < 0) return split(ray, -Vec3f::UnitZ(), 1 / pane, In::room);
            ray.point.z() = 0;
            const Probe under = probe(ray.point);
            if (under.depth <= 0) return split(ray, Vec3f::UnitZ(), 1 / pane, In::air);
            if (ray.events == 1) {
                result_.id =
                    static_cast<uint32_t>(hn::GetLane(id_at(under.group, as_lanes(ray.point))));
            }
            return split(ray, Vec3f::UnitZ(), ior_ / pane, In::water);
        }
        const bool in_water = ray.medium == In::water;
        if (!in_water && ray.point.z() == 0 && ray.direction.z() > 0) pass_fog(ray);
        if (march(ray)) {
            const Vec3f outward = as_vector(outward_normal(probe(ray.point).field));
            if (in_water) return split(ray, outward, 1 / ior_, In::air);
            return split(ray, -outward, ior_, In::water);
        }
        if (ray.direction.z() <= 0)
            return split(ray, -Vec3f::UnitZ(), pane / (in_water ? ior_ : 1), In::glass);
        result_.energy.outdoors += ray.weight;
        result_.light += ray.weight * (scene_.inputs_.light.outside.radiance(ray.direction) *
                                           scene_.inputs_.light.tint -
                                       scene_.inputs_.light.room);
    }

    /// Moves to the water's surface if the ray meets it; otherwise to the glass, if it heads there.
    bool march(Ray& ray) const {
        const bool in_water = ray.medium == In::water;
        const float end =
            ((ray.direction.z() > 0 ? scene_.top_ : 0) - ray.point.z()) / ray.direction.z();
        const auto longest_step =
            static_cast<float>(scene_.cell_size_ / 2 / ray.direction.head<2>().norm());
        const auto along = [&](float distance) -> Vec3f {
            return ray.point + ray.direction * distance;
        };
        float near = 0;
        for (Probe before = probe(ray.point); near < end;) {
            float far = std::min(near + std::min(before.step, longest_step), end);
            if (!scene_.wet_.contains(along(far).head<2>().cast<double>())) break;
            before = probe(along(far), ray.direction.z() > 0);
            if ((before.depth > 0) != in_water) {
                for (int i = 0; i < 7; ++i) {
                    const float middle = (near + far) / 2;
                    ((probe(along(middle)).depth > 0) == in_water ? near : far) = middle;
                }
                ray.point = along((near + far) / 2);
                return true;
            }
            near = far;
        }
        if (ray.direction.z() <= 0) {
            ray.point = along(std::min(std::abs(end), 10.0F));
            ray.point.z() = 0;
        }
        return false;
    }

    /// Sends on both the reflected and the refracted part of a ray.
    void split(const Ray& ray, const Vec3f& normal, float eta, In beyond) {
        if (eta == 1) return send(ray, ray.direction, 1, beyond);
        const Crossing<One> crossing = cross_interface(splat<One>(ray.direction.dot(normal)), eta);
        const float reflectance = hn::GetLane(crossing.reflectance);
        send(ray, as_vector(reflected(as_lanes(ray.direction), as_lanes(normal), crossing)),
             reflectance, ray.medium);
        send(ray, as_vector(refracted(as_lanes(ray.direction), as_lanes(normal), crossing, eta)),
             1 - reflectance, beyond);
    }

    /// Russian roulette, stratified: each time that the throughputs of the faint rays add up to the
    /// cut-off, one goes on for them all.
    void send(const Ray& from, const Vec3f& direction, float fraction, In medium) {
        float weight = from.weight * fraction;
        if (medium == In::room && scene_.inputs_.light.room_view) {
            const Vec3f mirrored = Vec3f(direction.x(), direction.y(), -direction.z()).normalized();
            result_.light += weight * (scene_.inputs_.light.room_view->radiance(mirrored) -
                                       scene_.room_view_mean_);
        }
        if (medium == In::room) result_.energy.indoors += weight;
        if (medium == In::room || from.events == most_events) return;
        if (weight < throughput_cutoff) {
            roulette_ += weight / throughput_cutoff;
            if (roulette_ < 1) return;
            roulette_ -= 1;
            weight = throughput_cutoff;
        }
        rays_[waiting_++] = {from.point, direction.normalized(), weight, medium, from.events + 1};
    }

    void pass_fog(Ray& ray) {
        const Fog& fog = scene_.inputs_.surface.fog;
        if (!fog.present()) return;
        const Vec2 at = ray.point.head<2>().cast<double>();
        const double scattered = scattered_at(fog, at, scene_.cleared_tracks_.at(at));
        double choice = random_.uniform();
        if (choice >= scattered) return;
        for (const Fog::Scattering& lobe : fog.scattering()) {
            choice -= lobe.weight * scattered;
            if (choice >= 0) continue;
            for (int axis = 0; axis < 2; ++axis)
                ray.direction[axis] += ray.direction.z() * lobe.sigma * random_.normal();
            ray.direction.normalize();
            return;
        }
        result_.energy.indoors += std::exchange(ray.weight, 0.0F);
    }

    const ReferencePaths& scene_;
    const Camera& camera_;
    const Pane& pane_;
    Random& random_;
    float ior_;
    float time_;
    double roulette_;
    std::array<Ray, most_events + 2> rays_;
    int waiting_ = 0;
    Result result_{Rgb::Zero(), 0};
};

ReferencePaths::ReferencePaths(const FrameInputs& inputs, std::span<const Primitive> primitives)
    : inputs_(inputs),
      room_view_mean_(inputs.light.room_view ? inputs.light.room_view->mean() : Rgb::Zero()),
      wet_(wet_area(primitives)),
      cell_size_(std::max(0.6_mm, wet_.size().maxCoeff() / 1000)),
      water_(wet_, cell_size_),
      cleared_tracks_(wet_area(inputs.surface.primitives), 3.0_mm) {
    // Each cell also knows the water within a step of it, so no step can pass over any.
    std::vector<CellRange> ranges;
    for (const Primitive& primitive : primitives) {
        ranges.push_back(water_.range_of(primitive.bounds.grown(cell_size_ / 2)));
        top_ = std::max(top_, primitive.height);
    }
    const Bins bins(water_.columns(), water_.rows(), ranges);
    size_t cell = 0;
    water_.each(water_.everywhere(),
                [&](Groups& groups) { groups.assign(primitives, bins[cell++]); });

    const std::vector<ClearedTrack>& tracks = inputs.surface.fog.tracks();
    for (uint32_t i = 0; i < tracks.size(); ++i) {
        cleared_tracks_.each(cleared_tracks_.range_of(tracks[i].hull.bounds()),
                             [&](std::vector<uint32_t>& list) { list.push_back(i); });
    }
}

ReferencePaths::Result ReferencePaths::trace(const Start& start, Random& random) const {
    const auto follow = [&](int channel) {
        return Path(*this, start, water_ior_of(channel, inputs_.dispersion), random).follow();
    };
    Result result = follow(1);
    if (inputs_.dispersion == 0) return result;
    for (const int channel : {0, 2}) result.light[channel] = follow(channel).light[channel];
    return result;
}

}  // namespace rainshot
