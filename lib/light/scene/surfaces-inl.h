// Gathers the geometry and the material at each hit of a packet, ready for shading.
#if defined(RAINSHOT_SCENE_SURFACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_SURFACES_INL_H
#undef RAINSHOT_SCENE_SURFACES_INL_H
#else
#define RAINSHOT_SCENE_SURFACES_INL_H
#endif

#include "light/scene/texturing.h"
#include "light/scene/traversal-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

/// Each lane's own geometry and material. All is 0 where a ray met nothing.
struct Surfaces {
    V3 point;
    V3 geometric_normal;  ///< It is flipped to the ray's side.
    V3 normal;            ///< This is the shading normal, after bump mapping.
    V ray_offset;         ///< It exceeds the rounding error in `point`, to prevent shadow acne.

    V opacity;
    V3 color, specular;
    V3 unlit;  ///< The terms that need no light to reach them.
    V ambient, shininess, most_light;
    Mask lit, phong;

    V3 reflection, reflection_weight;
    V3 refraction, refraction_weight;

    /// Spawns rays just off the surface: on the incoming ray's side if `side` is positive.
    HWY_INLINE RayPacket leaving(const V3& direction, V side) const {
        return {mul_add(point, geometric_normal, hn::CopySign(ray_offset, side)), direction};
    }
};

/// Schlick's approximation to Fresnel reflectance. It takes the cosine on the side of the lower
/// IOR, so that it is the same in both directions.
HWY_INLINE V schlick(const Crossing<V>& crossing, float eta) {
    const float head_on = square((eta - 1) / (eta + 1));
    const V slant = 1 - (eta < 1 ? crossing.cos_t : crossing.cos_i);
    return head_on + (1 - head_on) * slant * squared(squared(slant));
}

/// `onward` is the normal that points the way the rays go.
HWY_INLINE void split_at_glass(Surfaces& surfaces, Mask mask, const Material& glass, float eta,
                               const V3& direction, const V3& onward) {
    if (!any(mask)) return;
    const Crossing<V> crossing = cross_interface(dot(direction, onward), eta);
    const V reflectance = glass.settings().fresnel == Fresnel::schlick ? schlick(crossing, eta)
                                                                       : crossing.reflectance;
    set_where(mask, surfaces.reflection_weight,
              surfaces.reflection_weight + grey(reflectance * glass.transparency));
    set_where(mask, surfaces.refraction_weight,
              all3(glass.tint) * ((1 - reflectance) * glass.transparency));
    set_where(mask, surfaces.refraction, refracted(direction, onward, crossing, eta));
}

struct ShadingInputLanes {
    V3 color, normal;
};

HWY_NOINLINE inline ShadingInputLanes apply_textures_by_lane(
    const Solid& solid, const Material& material, Mask mask, const RayPacket& arrivals,
    const V3& normal, const Intersection& intersection, V width) {
    const LaneArray3 points(arrivals.origin);
    const LaneArray3 directions(arrivals.direction);
    const LaneArray3 local_points(solid.mesh != nullptr ? local_rays(solid, arrivals).origin
                                                        : intersection.local);
    const LaneArray3 local_normals(intersection.local_normal(solid.shape));
    const LaneArray widths(width);
    LaneArray3 normals(normal);
    LaneArray3 colors(all3(material.color));
    each_lane(mask, [&](int i) HWY_ATTR {
        const ShadingInputs shading = apply_textures(
            solid, material,
            {points[i], normals[i], local_points[i], local_normals[i], directions[i], widths[i]});
        colors.set(i, shading.color);
        normals.set(i, shading.normal);
    });
    return {colors.load(), normals.load()};
}

/// Fills the lanes of `mask`, which all met `solid`.
HWY_INLINE void take_from(Surfaces& surfaces, Mask mask, const EvaluatedScene& scene,
                          const Solid& solid, const V3& direction, const Intersection& intersection,
                          V width) {
    const Material& material = scene.materials[solid.material];
    const MaterialSettings& settings = material.settings();
    const V3 local_normal = intersection.local_normal(solid.shape);
    const V3 outward = scene_normal(solid, local_normal);
    const Mask behind = hn::And(mask, dot(outward, direction) > 0);
    const V flip = hn::IfThenElse(behind, all(-1), all(1));
    ShadingInputLanes shading{all3(material.color), outward};
    if (material.mapped) {
        shading = apply_textures_by_lane(solid, material, mask, {surfaces.point, direction},
                                         outward, intersection, width);
    }
    const V3 facing = shading.normal * flip;
    const auto set = [&](auto& field, const auto& value)
                         HWY_ATTR { set_where(mask, field, value); };

    set(surfaces.geometric_normal, outward * flip);
    set(surfaces.normal, settings.back_face == BackFace::unflipped ? shading.normal : facing);
    const float magnitude = solid.extent + solid.origin.cwiseAbs().maxCoeff();
    set(surfaces.ray_offset,
        (largest(magnitudes(surfaces.point)) + intersection.distance + magnitude) * 1e-6F);

    const float opacity = 1 - material.transparency;
    const Rgb unlit = material.ambient_color * scene.ambient + material.emission;
    set(surfaces.opacity, all(opacity));
    set(surfaces.color, shading.color);
    set(surfaces.specular, all3(material.specular));
    set(surfaces.unlit, mul_add(all3(unlit), shading.color, all(material.glow)));
    set(surfaces.ambient, all(material.ambient));
    set(surfaces.shininess, all(material.shininess));
    set(surfaces.most_light, all(settings.clamp_light ? 1 : far_away));
    if (settings.highlight == Highlight::phong) surfaces.phong = hn::Or(surfaces.phong, mask);
    Mask lit = hn::And(mask, largest(shading.color + all3(material.specular)) * opacity > 0);
    if (settings.back_face == BackFace::dark_inside) {
        lit = hn::AndNot(hn::And(behind, is_curved(solid.shape, local_normal)), lit);
    }
    surfaces.lit = hn::Or(surfaces.lit, lit);

    set(surfaces.reflection_weight, all3(material.mirror) * all(opacity));
    if (material.transparency > 0) {
        const V3 onward = facing * all(-1);
        split_at_glass(surfaces, hn::AndNot(behind, mask), material, material.ior, direction,
                       onward);
        split_at_glass(surfaces, behind, material, 1 / material.ior, direction, onward);
    }
}

/// `width` is the width of each ray cone at its hit.
HWY_INLINE Surfaces surfaces_at(const EvaluatedScene& scene, const RayPacket& rays,
                                const Hits& hits, V width) {
    Surfaces surfaces{.point = mul_add(rays.origin, rays.direction, hits.intersection.distance)};
    const LaneArray indices(hits.solid);
    // Neighbouring rays seldom meet more than one or two solids.
    for (Mask waiting = hits.intersection.met; any(waiting);) {
        const float index = indices[static_cast<int>(hn::FindFirstTrue(Wide(), waiting))];
        const Mask same = hits.solid == all(index);
        take_from(surfaces, same, scene, scene.solids[static_cast<size_t>(index)], rays.direction,
                  hits.intersection, width);
        waiting = hn::AndNot(same, waiting);
    }
    surfaces.reflection =
        mul_add(rays.direction, surfaces.normal, -2 * dot(rays.direction, surfaces.normal));
    return surfaces;
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
