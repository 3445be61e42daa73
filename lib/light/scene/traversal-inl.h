// Packet traversal of the scene's BVH, for closest hits and for shadow rays.
#if defined(RAINSHOT_SCENE_TRAVERSAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_TRAVERSAL_INL_H
#undef RAINSHOT_SCENE_TRAVERSAL_INL_H
#else
#define RAINSHOT_SCENE_TRAVERSAL_INL_H
#endif

#include "light/optics/dielectric-inl.h"
#include "light/scene/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

/// Calls `visit(index, mask)` for each solid that the rays of `mask` may meet before `limit`,
/// roughly from near to far. `visit` may lower the limit; a negative limit ends the ray.
HWY_INLINE void each_candidate(const EvaluatedScene& scene, const RayPacket& rays, const V& limit,
                               const auto& visit) {
    for (const uint32_t index : scene.unbounded) visit(index, limit > 0);
    const std::vector<Bvh::Node>& nodes = scene.bvh.nodes;
    if (nodes.empty()) return;

    const V3& d = rays.direction;
    const V3 inverse_direction{reciprocal(d.x), reciprocal(d.y), reciprocal(d.z)};
    const std::array<bool, 3> falling{hn::GetLane(d.x) < 0, hn::GetLane(d.y) < 0,
                                      hn::GetLane(d.z) < 0};
    std::array<uint32_t, Bvh::max_depth + 1> waiting;
    waiting[0] = 0;
    for (int count = 1; count > 0;) {
        const uint32_t self = waiting[--count];
        const Bvh::Node& node = nodes[self];
        const V3 low = (all3(node.box.min()) - rays.origin) * inverse_direction;
        const V3 high = (all3(node.box.max()) - rays.origin) * inverse_direction;
        const Mask inside = at_least(largest(least(low, high)), 0) <=
                            hn::Min(smallest(most(low, high)) * 1.000001F, limit);
        if (!any(inside)) continue;
        if (node.axis < 0) {
            visit(node.link, inside);
        } else {
            waiting[count++] = falling[node.axis] ? self + 1 : node.link;
            waiting[count++] = falling[node.axis] ? node.link : self + 1;
        }
    }
}

/// Transforms rays to object space. Directions are not normalised, so distances keep their meaning.
HWY_INLINE RayPacket local_rays(const Solid& solid, const RayPacket& rays) {
    return {transformed(solid.to_local, rays.origin - all3(solid.origin)),
            transformed(solid.to_local, rays.direction)};
}

HWY_INLINE V3 scene_normal(const Solid& solid, const V3& local) {
    // The normal is scaled first, or a tiny triangle's would underflow when squared.
    const V3 normal = transformed(solid.to_local.transpose(), local);
    return normalised(normal * (1 / at_least(largest(magnitudes(normal)), 1e-36F)));
}

struct Intersection {
    Mask met;
    V distance;
    V3 local;  ///< This holds the hit point on a unit shape, but the normal on a mesh.

    HWY_INLINE V3 local_normal(Shape shape) const {
        return shape == Shape::mesh ? local : normal_on(shape, local);
    }
};

HWY_NOINLINE inline Intersection intersect_mesh(const MeshBvh& mesh, const RayPacket& rays,
                                                Mask mask, V limit) {
    const LaneArray3 origins(rays.origin);
    const LaneArray3 directions(rays.direction);
    LaneArray distances(limit);
    LaneArray3 normals(grey(all(1)));
    each_lane(mask, [&](int i) HWY_ATTR {
        if (const auto hit = mesh.first_hit(origins[i], directions[i], distances[i])) {
            distances[i] = hit->distance;
            normals.set(i, hit->normal);
        }
    });
    return {distances.load() < limit, distances.load(), normals.load()};
}

HWY_INLINE Intersection intersect_solid(const Solid& solid, const RayPacket& rays, Mask mask,
                                        V limit) {
    const RayPacket local = local_rays(solid, rays);
    if (solid.mesh != nullptr) return intersect_mesh(*solid.mesh, local, mask, limit);
    const V t = intersect_shape(solid.shape, local);
    return {hn::And(mask, hn::And(t > 0, t < limit)), t, mul_add(local.origin, local.direction, t)};
}

struct Hits {
    Intersection intersection;
    V solid;  ///< An index, which a float holds exactly.
};

HWY_INLINE Hits first_hits(const EvaluatedScene& scene, const RayPacket& rays, Mask live) {
    V limit = hn::IfThenElse(live, all(far_away), all(-1));
    V solid = all(-1);
    V3 local = grey(all(1));
    each_candidate(scene, rays, limit, [&](uint32_t index, Mask mask) HWY_ATTR {
        const Intersection intersection = intersect_solid(scene.solids[index], rays, mask, limit);
        set_where(intersection.met, limit, intersection.distance);
        set_where(intersection.met, solid, all(static_cast<float>(index)));
        set_where(intersection.met, local, intersection.local);
    });
    const Mask met = solid > -1;
    return {{met, hn::IfThenElseZero(met, limit), local}, solid};
}

/// Returns the fraction of a light at `distance` that arrives. Glass passes what a sheet of it
/// would at the angle where the ray meets it, unbent, so that its shadow darkens towards the rim.
HWY_INLINE V3 shadow_transmittance(const EvaluatedScene& scene, const RayPacket& rays, Mask live,
                                   V distance) {
    V limit = hn::IfThenElse(live, distance, all(-1));
    V3 transmitted = grey(all(1));
    if (!scene.casts_shadows) return select(limit > 0, transmitted, grey(all(0)));
    each_candidate(scene, rays, limit, [&](uint32_t index, Mask mask) HWY_ATTR {
        const Solid& solid = scene.solids[index];
        const Material& material = scene.materials[solid.material];
        const Shadow shadow = material.settings().shadow;
        if (shadow == Shadow::none) return;
        const Intersection intersection = intersect_solid(solid, rays, mask, limit);
        if (shadow == Shadow::full || material.transparency == 0) {
            set_where(intersection.met, limit, all(-1));
        } else if (any(intersection.met)) {
            const V3 normal = scene_normal(solid, intersection.local_normal(solid.shape));
            const V passed =
                sheet_transmittance(hn::Abs(dot(normal, rays.direction)), material.ior);
            const Rgb face = material.tint * material.transparency;
            const bool one_face = solid.shape == Shape::plane || solid.shape == Shape::square ||
                                  solid.shape == Shape::triangle;
            set_where(intersection.met, transmitted,
                      transmitted * all3(one_face ? face : Rgb(face * face)) * passed);
        }
    });
    return select(limit > 0, transmitted, grey(all(0)));
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
