// Direct lighting, with Lambert diffuse and Phong or Blinn-Phong highlights, and the sky's light.
#if defined(RAINSHOT_SCENE_LIGHTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_LIGHTING_INL_H
#undef RAINSHOT_SCENE_LIGHTING_INL_H
#else
#define RAINSHOT_SCENE_LIGHTING_INL_H
#endif

#include "light/scene/surfaces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

/// A light as each point sees it, before shadows.
struct LightSample {
    V3 towards;
    V distance, strength;
};

HWY_INLINE LightSample sample_light(const Light& light, const V3& point) {
    const V3 back = all3(light.direction) * all(-1);
    if (light.type == LightType::directional) return {back, all(far_away), all(1)};

    const V3 offset = all3(light.position) - point;
    const V distance = hn::Sqrt(dot(offset, offset) + 1e-20F);
    const V nearness = 1 / distance;
    LightSample incident{offset * nearness, distance, light.fades ? squared(nearness) : all(1)};
    if (light.type == LightType::spot) {
        const V in = at_most(
            at_least((dot(incident.towards, back) - light.cos_edge) * light.sharpness, 0), 1);
        incident.strength = incident.strength * squared(in) * (3 - 2 * in);
    }
    return incident;
}

HWY_INLINE V highlight(const Surfaces& surfaces, Mask mask, const V3& direction,
                       const V3& towards) {
    const V cosine = at_most(hn::IfThenElse(surfaces.phong, dot(surfaces.reflection, towards),
                                            dot(surfaces.normal, normalised(towards - direction))),
                             1);
    // cosine^n is below exp(-n (1 - cosine)), so most packets need no power at all.
    const Mask shines = hn::And(mask, (1 - cosine) * surfaces.shininess < 16);
    if (!any(shines)) return all(0);
    return hn::IfThenElseZero(shines, power(cosine, surfaces.shininess));
}

/// Evaluates the formula above MaterialSettings, without its reflected and refracted terms.
HWY_INLINE V3 surface_light(const EvaluatedScene& scene, const Surfaces& surfaces,
                            const V3& direction) {
    V3 diffuse = all3(scene.ambient) * surfaces.ambient;
    V3 shine = grey(all(0));
    for (const Light& light : scene.lights) {
        const LightSample incident = sample_light(light, surfaces.point);
        const V cosine = dot(surfaces.normal, incident.towards);
        const Mask facing = hn::And(surfaces.lit, cosine * incident.strength > 0);
        if (!any(facing)) continue;
        const RayPacket shadow_rays =
            surfaces.leaving(incident.towards, dot(surfaces.geometric_normal, incident.towards));
        // Shadow rays stop just short, so that a light set in a wall is not hidden by that wall.
        const V3 arriving =
            shadow_transmittance(scene, shadow_rays, facing, incident.distance * 0.9999F) *
            all3(light.color) * incident.strength;
        diffuse = mul_add(diffuse, arriving, cosine);
        shine = mul_add(shine, arriving, highlight(surfaces, facing, direction, incident.towards));
    }
    return (surfaces.color * least(diffuse, grey(surfaces.most_light)) + surfaces.specular * shine +
            surfaces.unlit) *
           surfaces.opacity;
}

HWY_INLINE V3 sky_light(const Sky& sky, Mask mask, const V3& direction, float spread) {
    const V low = squared(squared(squared(1 - hn::Abs(direction.y))));
    const V3 plain = mul_add(all3(sky.color), all3(sky.horizon), low);
    if (sky.image == nullptr) return plain;
    const LaneArray3 directions(direction);
    LaneArray3 picture(grey(all(0)));
    each_lane(mask, [&](int i) HWY_ATTR {
        picture.set(i, sky_image_towards(sky, directions[i], spread));
    });
    return plain + picture.load();
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
