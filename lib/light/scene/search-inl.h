// What a packet of rays meets on the stage.
#if defined(RAINSHOT_SCENE_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SCENE_SEARCH_INL_H
#undef RAINSHOT_SCENE_SEARCH_INL_H
#else
#define RAINSHOT_SCENE_SEARCH_INL_H
#endif

#include "light/optics/dielectric-inl.h"
#include "light/scene/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::scene::HWY_NAMESPACE {

/// Calls `visit(index, mask)` for each solid that the rays of `mask` may meet before `limit`,
/// roughly from near to far. `visit` may lower the limit; a ray whose limit is negative is over.
HWY_INLINE void each_candidate(const Stage& stage, const Rays& rays, const V& limit,
                               const auto& visit) {
    for (const uint32_t index : stage.endless) visit(index, limit > 0);
    const std::vector<Hierarchy::Node>& nodes = stage.hierarchy.nodes;
    if (nodes.empty()) return;

    const V3& d = rays.direction;
    const V3 per_step{reciprocal(d.x), reciprocal(d.y), reciprocal(d.z)};
    const std::array<bool, 3> falling{hn::GetLane(d.x) < 0, hn::GetLane(d.y) < 0,
                                      hn::GetLane(d.z) < 0};
    std::array<uint32_t, Hierarchy::deepest + 1> waiting;
    waiting[0] = 0;
    for (int count = 1; count > 0;) {
        const uint32_t self = waiting[--count];
        const Hierarchy::Node& node = nodes[self];
        const V3 low = (all3(node.box.min()) - rays.origin) * per_step;
        const V3 high = (all3(node.box.max()) - rays.origin) * per_step;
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

/// Distances along these are the same as along the scene's rays.
HWY_INLINE Rays local_rays(const Solid& solid, const Rays& rays) {
    return {transformed(solid.to_local, rays.origin - all3(solid.origin)),
            transformed(solid.to_local, rays.direction)};
}

HWY_INLINE V3 scene_normal(const Solid& solid, const V3& local) {
    // Scaled first, or a tiny triangle's normal would underflow when squared.
    const V3 normal = transformed(solid.to_local.transpose(), local);
    return normalised(normal * (1 / at_least(largest(magnitudes(normal)), 1e-36F)));
}

struct Contact {
    Mask met;
    V distance;
    V3 local;  ///< The point on the unit shape; on a mesh, the normal there.

    HWY_INLINE V3 local_normal(Shape shape) const {
        return shape == Shape::mesh ? local : normal_on(shape, local);
    }
};

HWY_NOINLINE inline Contact mesh_contact(const MeshIndex& mesh, const Rays& rays, Mask mask,
                                         V limit) {
    const Floats3 origins(rays.origin);
    const Floats3 directions(rays.direction);
    Floats distances(limit);
    Floats3 normals(grey(all(1)));
    each_lane(mask, [&](int i) HWY_ATTR {
        if (const auto hit = mesh.first_hit(origins[i], directions[i], distances[i])) {
            distances[i] = hit->distance;
            normals.set(i, hit->normal);
        }
    });
    return {distances.load() < limit, distances.load(), normals.load()};
}

HWY_INLINE Contact contact_with(const Solid& solid, const Rays& rays, Mask mask, V limit) {
    const Rays local = local_rays(solid, rays);
    if (solid.mesh != nullptr) return mesh_contact(*solid.mesh, local, mask, limit);
    const V t = meet(solid.shape, local);
    return {hn::And(mask, hn::And(t > 0, t < limit)), t, mul_add(local.origin, local.direction, t)};
}

struct Hits {
    Contact contact;
    V solid;  ///< An index, which a float holds exactly.
};

HWY_INLINE Hits first_hits(const Stage& stage, const Rays& rays, Mask live) {
    V limit = hn::IfThenElse(live, all(far_away), all(-1));
    V solid = all(-1);
    V3 local = grey(all(1));
    each_candidate(stage, rays, limit, [&](uint32_t index, Mask mask) HWY_ATTR {
        const Contact contact = contact_with(stage.solids[index], rays, mask, limit);
        set_where(contact.met, limit, contact.distance);
        set_where(contact.met, solid, all(static_cast<float>(index)));
        set_where(contact.met, local, contact.local);
    });
    const Mask met = solid > -1;
    return {{met, hn::IfThenElseZero(met, limit), local}, solid};
}

/// The share of the light at `distance` that arrives. Glass passes what a sheet of it would at
/// the angle where the ray meets it, unbent, so that its shadow darkens towards the rim.
HWY_INLINE V3 light_let_through(const Stage& stage, const Rays& rays, Mask live, V distance) {
    V limit = hn::IfThenElse(live, distance, all(-1));
    V3 share = grey(all(1));
    if (!stage.casts_shadows) return select(limit > 0, share, grey(all(0)));
    each_candidate(stage, rays, limit, [&](uint32_t index, Mask mask) HWY_ATTR {
        const Solid& solid = stage.solids[index];
        const Material& material = stage.materials[solid.material];
        const Shadow shadow = material.settings().shadow;
        if (shadow == Shadow::none) return;
        const Contact contact = contact_with(solid, rays, mask, limit);
        if (shadow == Shadow::full || material.transparency == 0) {
            set_where(contact.met, limit, all(-1));
        } else if (any(contact.met)) {
            const V3 normal = scene_normal(solid, contact.local_normal(solid.shape));
            const V passed =
                sheet_transmittance(hn::Abs(dot(normal, rays.direction)), material.index);
            const Rgb face = material.tint * material.transparency;
            const bool one_face = solid.shape == Shape::plane || solid.shape == Shape::square ||
                                  solid.shape == Shape::triangle;
            set_where(contact.met, share,
                      share * all3(one_face ? face : Rgb(face * face)) * passed);
        }
    });
    return select(limit > 0, share, grey(all(0)));
}

}  // namespace rainshot::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
