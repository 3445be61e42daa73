#include "light/render/reference/reference_path.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "light/optics/dielectric-inl.h"
#include "light/render/reference/ray_differentials.h"

namespace rainshot {
namespace {

constexpr int most_events = 32;
constexpr float throughput_cutoff = 0.015F;
/// A ray that rises less than this never reaches the pane, or is mirrored whole.
constexpr double least_rise = 1e-4;

/// The camera and the environments at a `time` of -0.5..0.5. Each half of the exposure is
/// interpolated on its own, since a key can make a corner in the middle.
CameraMotion::Instant instant_at(const FrameInputs& inputs, float time) {
    CameraMotion::Instant now{inputs.view.projection()};
    if (!inputs.motion) return now;
    const CameraMotion::Instant& end = time < 0 ? inputs.motion->before : inputs.motion->after;
    const double t = 2 * std::abs(time) * inputs.motion->exposed;
    auto& [raster, pose, pane] = now.projection;
    const Pose& end_pose = end.projection.pose;
    raster.step = std::lerp(raster.step, end.projection.raster.step, t);
    pose.position += t * (end_pose.position - pose.position);
    if (pose.rotation != end_pose.rotation) {
        pose.rotation = Eigen::Quaterniond(pose.rotation)
                            .slerp(t, Eigen::Quaterniond(end_pose.rotation))
                            .toRotationMatrix();
    }
    now.outside += t * (end.outside - now.outside);
    now.room += t * (end.room - now.room);
    return now;
}

}  // namespace

class ReferencePaths::Path {
public:
    Path(const ReferencePaths& scene, const Start& start, float ior)
        : scene_(scene),
          start_(start),
          now_(instant_at(scene.inputs_, start.time)),
          pane_(scene.inputs_.view.pane),
          ior_(ior),
          roulette_(start.roulette) {
        const Camera& camera = scene.inputs_.view.camera;
        const Raster& raster = now_.projection.raster;
        const Pose& pose = now_.projection.pose;
        const Vec2 lens = start.lens * camera.aperture_radius;
        const Eigen::Vector3d origin = pose.position + pose.rotation.leftCols<2>() * lens;
        const Eigen::Vector3d aim =
            pose.direction(raster.slope_at(start.pixel.x(), start.pixel.y()) - lens / camera.focus);
        const double per_length = 1 / aim.norm();
        const Eigen::Vector3d direction = aim * per_length;
        Ray ray{.direction = direction.cast<float>(),
                .beside = {static_cast<float>(raster.step * per_length / std::sqrt(pi)),
                           static_cast<float>(camera.aperture_radius),
                           static_cast<float>(camera.background_blur() * per_length)},
                .point = Vec3f::Zero(),
                .weight = 1,
                .step = 1,
                .halo = 0,
                .events = 0,
                .medium = In::room,
                .curved = false};
        if (direction.z() < least_rise) {
            ray.direction.z() = -std::abs(ray.direction.z());
            send(ray);
            return;
        }
        const double distance = -(origin.z() + pane_.thickness) / direction.z();
        ray.point = (origin + direction * distance).cast<float>();
        ray.beside.travel(static_cast<float>(distance));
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
    /// A ray is in `fog` just after that has scattered it.
    enum class In : uint8_t { room, glass, water, air, fog };

    struct Ray {
        Vec3f direction;
        RayDifferentials beside;
        Vec3f point;
        float weight;
        float step;  ///< That of the marcher's `Probe` at its point.
        float halo;  ///< The radius over which fog has spread it.
        int events;
        In medium;
        bool curved;  ///< Whether it has met the water's surface.
    };

    /// Takes a ray to its next interface.
    void advance(Ray ray) {
        if (ray.medium == In::glass) return cross_glass(ray);
        const bool in_water = ray.medium == In::water;
        if (ray.medium == In::air && ray.point.z() == 0 && ray.direction.z() > 0) pass_fog(ray);
        if (!in_water) ray.medium = In::air;
        const auto [distance, step, hit] =
            scene_.water_.march({ray.point, ray.direction, start_.time, ray.step, in_water});
        ray.step = step;
        if (hit || ray.direction.z() <= 0) travel(ray, distance);
        if (hit) {
            if (ray.events == 2 && !in_water) identify(hit->group, ray.point);
            const Field<One> surface = normalised(hit->field);
            const Vec3f inward = as_vector(surface.gradient);
            const float curvature = hn::GetLane(surface.falloff);
            ray.curved = true;
            if (in_water) return split(ray, -inward, 1 / ior_, In::air, -curvature);
            return split(ray, inward, ior_, In::water, curvature);
        }
        if (ray.direction.z() <= 0) {
            ray.point.z() = 0;
            return split(ray, -Vec3f::UnitZ(), pane_.ior() / (in_water ? ior_ : 1), In::glass);
        }
        const Illumination& light = scene_.inputs_.light;
        result_.energy.outdoors += ray.weight;
        const Environment& outside = ray.curved ? light.through_water() : light.outside;
        result_.light += ray.weight * (seen(outside, now_.outside, ray) * light.tint - light.room);
    }

    void cross_glass(Ray& ray) {
        const float pane = pane_.ior();
        travel(ray, static_cast<float>(pane_.thickness) / std::abs(ray.direction.z()));
        if (ray.direction.z() < 0) return split(ray, -Vec3f::UnitZ(), 1 / pane, In::room);
        ray.point.z() = 0;
        const WaterMarcher::Probe under = scene_.water_.probe(ray.point, start_.time);
        ray.step = under.step;
        if (under.depth <= 0) return split(ray, Vec3f::UnitZ(), 1 / pane, In::air);
        if (ray.events == 1) identify(under.group, ray.point);
        split(ray, Vec3f::UnitZ(), ior_ / pane, In::water);
    }

    static void travel(Ray& ray, float distance) {
        ray.point += ray.direction * distance;
        ray.beside.travel(distance);
    }

    void identify(Group group, const Vec3f& point) {
        result_.id = static_cast<uint32_t>(hn::GetLane(id_at(group, as_lanes(point))));
    }

    Rgb seen(const Environment& environment, const Eigen::Matrix3d& turn, const Ray& ray) const {
        const Vec3f direction = scene_.inputs_.motion
                                    ? Vec3f((turn.cast<float>() * ray.direction).normalized())
                                    : ray.direction;
        const float spread = std::max(ray.curved ? ray.beside.spread() : 0, ray.halo);
        const float texels = start_.filter * spread / static_cast<float>(environment.texel_angle());
        return texels < 0.5F ? environment.radiance(direction)
                             : environment.radiance(direction, texels);
    }

    /// Sends on both the reflected and the refracted part of a ray.
    void split(const Ray& ray, const Vec3f& normal, float eta, In beyond, float curvature = 0) {
        Ray through = ray;
        through.medium = beyond;
        if (eta == 1) return send(through);
        const Crossing<One> crossing = cross_interface(splat<One>(ray.direction.dot(normal)), eta);
        const float reflectance = hn::GetLane(crossing.reflectance);
        const float cos_i = hn::GetLane(crossing.cos_i);

        Ray back = ray;
        back.weight *= reflectance;
        back.direction = as_vector(reflected(as_lanes(ray.direction), as_lanes(normal), crossing));
        if (curvature != 0) back.beside = ray.beside.reflected(cos_i, curvature);
        send(back);
        if (reflectance >= 1) return;

        through.weight *= 1 - reflectance;
        through.direction =
            as_vector(refracted(as_lanes(ray.direction), as_lanes(normal), crossing, eta));
        through.beside = ray.beside.refracted(cos_i, hn::GetLane(crossing.cos_t), eta, curvature);
        send(through);
    }

    /// Russian roulette, stratified: each time that the throughputs of the faint rays add up to the
    /// cut-off, one goes on for them all.
    void send(Ray& ray) {
        if (ray.medium == In::room) return reach_room(ray);
        if (ray.events >= most_events) return;
        if (ray.weight < throughput_cutoff) {
            roulette_ += ray.weight / throughput_cutoff;
            if (roulette_ < 1) return;
            roulette_ -= 1;
            ray.weight = throughput_cutoff;
        }
        // The pane's faces keep a direction's length, but rounding on the water's adds up.
        if (ray.curved) ray.direction.normalize();
        ++ray.events;
        rays_[waiting_++] = ray;
    }

    void reach_room(Ray& ray) {
        result_.energy.indoors += ray.weight;
        const std::optional<Environment>& room_view = scene_.inputs_.light.room_view;
        if (!room_view) return;
        ray.direction.z() *= -1;
        result_.light += ray.weight * (seen(*room_view, now_.room, ray) - scene_.room_view_mean_);
    }

    /// Sends on a ray for each of the fog's lobes, which are Gaussian in the camera's slopes, and
    /// leaves in `ray` what the fog misses.
    void pass_fog(Ray& ray) {
        const Fog& fog = scene_.inputs_.surface.fog;
        if (!fog.present()) return;
        const Vec2 at = ray.point.head<2>().cast<double>();
        const float scattered = ray.weight * scattered_at(fog, at, scene_.cleared_tracks_.at(at));
        const Eigen::Matrix3d& camera = now_.projection.pose.rotation;
        const float ahead = std::abs(ray.direction.dot(camera.col(2).cast<float>()));
        const Vec3f aside = (camera.leftCols<2>() * start_.scatter).cast<float>() * ahead;
        result_.energy.indoors += scattered;
        for (const Fog::Scattering& lobe : fog.scattering()) {
            const auto sigma = static_cast<float>(lobe.sigma);
            Ray part = ray;
            part.medium = In::fog;
            part.weight = scattered * lobe.weight;
            part.direction = (ray.direction + aside * sigma).normalized();
            part.direction.z() = std::abs(part.direction.z());  // These lobes all go outdoors.
            part.halo = std::max(ray.halo, 1.5F * sigma * ahead);
            result_.energy.indoors -= part.weight;
            send(part);
        }
        ray.weight -= scattered;
    }

    const ReferencePaths& scene_;
    const Start& start_;
    CameraMotion::Instant now_;
    const Pane& pane_;
    float ior_;
    double roulette_;
    /// Each event leaves at most a reflection and the fog's three lobes waiting.
    std::array<Ray, 4 * most_events + 2> rays_;
    int waiting_ = 0;
    Result result_{Rgb::Zero(), 0};
};

ReferencePaths::ReferencePaths(const FrameInputs& inputs, std::span<const Primitive> primitives)
    : inputs_(inputs),
      room_view_mean_(inputs.light.room_view ? inputs.light.room_view->mean() : Rgb::Zero()),
      water_(primitives),
      cleared_tracks_(wet_area(inputs.surface.primitives), 3.0_mm) {
    const std::vector<ClearedTrack>& tracks = inputs.surface.fog.tracks();
    for (uint32_t i = 0; i < tracks.size(); ++i) {
        cleared_tracks_.each(cleared_tracks_.range_of(tracks[i].hull.bounds()),
                             [&](std::vector<uint32_t>& list) { list.push_back(i); });
    }
}

ReferencePaths::Result ReferencePaths::trace(const Start& start) const {
    const auto follow = [&](int channel) {
        return Path(*this, start, water_ior_of(channel, inputs_.dispersion)).follow();
    };
    Result result = follow(1);
    if (inputs_.dispersion == 0) return result;
    for (const int channel : {0, 2}) result.light[channel] = follow(channel).light[channel];
    return result;
}

}  // namespace rainshot
