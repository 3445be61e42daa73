#pragma once

#include <cstdint>
#include <vector>

#include "light/scene/bvh.h"
#include "light/scene/curve_sampler.h"
#include "light/scene/resources.h"

namespace rainshot::scene {

/// A material's curves at one instant.
struct Material {
    Material(const LoadedMaterial& material, CurveSampler& at);

    const MaterialSettings& settings() const { return source->settings; }

    const LoadedMaterial* source;
    Rgb color, color2, ambient_color, specular, mirror, emission, tint;
    float ambient, shininess, glow, transparency, ior, bump_strength;
    bool mapped;  ///< Its colour or its normal varies over the surface.
};

/// A unit shape (see placement.h), put in the scene.
struct Solid {
    Shape shape;
    uint32_t material;
    Vec3f origin;
    Eigen::Matrix3f to_local;
    Eigen::Matrix3f to_scene;
    float extent;  ///< It extends this far from `origin`, and rounding errors grow with that.
    const MeshBvh* mesh;
};

struct Light {
    LightType type;
    bool fades;
    Vec3f position;
    Vec3f direction;
    Rgb color;
    /// A spot rises from dark to full as (cosine - cos_edge) x sharpness goes from 0 to 1.
    float cos_edge;
    float sharpness;
};

struct Sky {
    Rgb color;
    Rgb horizon;
    const Texture* image;
    float intensity;
    float turns;
};

/// The scene with its curves evaluated at one frame. The `Resources` must outlive it.
struct EvaluatedScene {
    EvaluatedScene(const Resources& resources, double smallest_ball, CurveSampler& at);

    const SceneSettings& settings;
    Rgb ambient;
    Sky sky;
    std::vector<Light> lights;
    std::vector<Material> materials;
    std::vector<Solid> solids;
    std::vector<uint32_t> unbounded;  ///< Infinite planes have no bounding box.
    Bvh bvh;                          ///< It holds every other solid.
    bool casts_shadows = false;
};

}  // namespace rainshot::scene
