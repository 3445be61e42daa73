#include "light/scene/evaluated_scene.h"

#include <algorithm>
#include <cmath>

#include "light/scene/placement.h"

namespace rainshot::scene {
namespace {

using Eigen::AlignedBox3f;

Light light_at(const LightSettings& light, CurveSampler& at) {
    const double edge = at(light.cone) / 2;
    const double fade = std::cos(edge * (1 - at(light.softness))) - std::cos(edge);
    return {.type = light.type,
            .fades = light.type != LightType::directional && light.falloff != Falloff::none,
            .position = at(light.position).cast<float>(),
            .direction = at(light.direction).normalized().cast<float>(),
            .color = at.colour(light.color) * at.number(light.intensity),
            .cos_edge = static_cast<float>(std::cos(edge)),
            .sharpness = static_cast<float>(1 / std::max(fade, 1e-9))};
}

Material glowing(const Rgb& light, CurveSampler& at) {
    static const LoadedMaterial black{
        {.color = {0, 0, 0}, .specular = {0, 0, 0}, .shadow = Shadow::none}};
    Material material(black, at);
    material.emission = light;
    return material;
}

AlignedBox3f unit_bounds(const Solid& solid) {
    if (solid.mesh != nullptr) return solid.mesh->bounds();
    if (solid.shape == Shape::square) return {Vec3f(-1, 0, -1), Vec3f(1, 0, 1)};
    return {-Vec3f::Ones(), Vec3f::Ones()};
}

/// The bounding box is relative to the solid's origin.
AlignedBox3f bounds_of(const Solid& solid) {
    const Eigen::Matrix3f& axes = solid.to_scene;
    if (solid.shape == Shape::sphere) return {-axes.rowwise().norm(), axes.rowwise().norm()};
    if (solid.shape == Shape::triangle) {
        return AlignedBox3f(Vec3f::Zero()).extend(axes.col(0)).extend(axes.col(2));
    }
    return unit_bounds(solid).transformed(Eigen::Affine3f(axes));
}

}  // namespace

Material::Material(const LoadedMaterial& material, CurveSampler& at)
    : source(&material),
      color(at.colour(settings().color)),
      color2(at.colour(settings().color2)),
      ambient_color(at.colour(settings().ambient_color)),
      specular(at.colour(settings().specular)),
      mirror(at.colour(settings().mirror)),
      emission(at.colour(settings().emission)),
      tint(at.colour(settings().tint)),
      ambient(at.number(settings().ambient)),
      shininess(at.number(settings().shininess)),
      glow(at.number(settings().glow)),
      transparency(at.number(settings().transparency)),
      ior(at.number(settings().ior)),
      bump_strength(at.number(settings().bump_strength)),
      mapped(settings().pattern != SurfacePattern::plain || material.texture || material.slopes) {}

EvaluatedScene::EvaluatedScene(const Resources& resources, double smallest_ball, CurveSampler& at)
    : settings(resources.settings),
      ambient(at.colour(settings.ambient)),
      sky{at.colour(settings.sky.color), at.colour(settings.sky.horizon), resources.sky.get(),
          at.number(settings.sky.intensity),
          static_cast<float>(at(settings.sky.rotation) / (2 * pi))} {
    std::vector<Bvh::Item> bounded;
    const auto add = [&](Shape shape, const Eigen::Affine3d& place, size_t material,
                         const MeshBvh* mesh) {
        Solid solid{shape,
                    static_cast<uint32_t>(material),
                    place.translation().cast<float>(),
                    place.linear().inverse().cast<float>(),
                    place.linear().cast<float>(),
                    0,
                    mesh};
        const bool has_size = std::isfinite(solid.to_local.squaredNorm());
        if (!has_size || unit_bounds(solid).isEmpty()) return;

        const auto index = static_cast<uint32_t>(solids.size());
        if (shape == Shape::plane) {
            unbounded.push_back(index);
        } else {
            const AlignedBox3f box = bounds_of(solid);
            solid.extent = std::max(-box.min().minCoeff(), box.max().maxCoeff());
            if (!std::isfinite(solid.extent)) return;
            const Vec3f margin = Vec3f::Constant(1e-5F * (solid.extent + solid.origin.norm()));
            bounded.push_back(
                {{solid.origin + box.min() - margin, solid.origin + box.max() + margin}, index});
        }
        solids.push_back(solid);
        casts_shadows = casts_shadows || materials[material].settings().shadow != Shadow::none;
    };

    for (const LoadedMaterial& material : resources.materials) materials.emplace_back(material, at);
    for (size_t i = 0; i < resources.objects.size(); ++i) {
        add(settings.objects[i].shape, placement(settings.objects[i], at),
            resources.objects[i].material, resources.objects[i].mesh.get());
    }
    for (const LightSettings& source : settings.lights) {
        const Light& light = lights.emplace_back(light_at(source, at));
        const double radius = at(source.ball_radius);
        if (light.type == LightType::directional || radius <= 0) continue;
        // A ball this bright would light the scene just as the point does.
        const Rgb radiance =
            light.fades ? Rgb(light.color / square(radius)) : at.colour(source.color);
        const double distance = (at(source.position) - at(settings.camera.position)).norm();
        const double drawn = std::max(radius, smallest_ball * distance);
        materials.push_back(glowing(radiance * square(radius / drawn), at));
        add(Shape::sphere, Eigen::Translation3d(at(source.position)) * Eigen::Scaling(drawn),
            materials.size() - 1, nullptr);
    }
    bvh = Bvh(std::move(bounded));
}

}  // namespace rainshot::scene
