#include "light/scene/mesh_bvh.h"

#if RAINSHOT_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace rainshot::scene {
namespace {

void intersect(RTCScene scene, RTCRayHit& query) {
#if RAINSHOT_EMBREE_MAJOR >= 4
    rtcIntersect1(scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
}

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

void throw_on_failure(RTCDevice device) {
    if (const RTCError code = rtcGetDeviceError(device); code != RTC_ERROR_NONE) {
        throw Error(fmt::format("Embree cannot index a mesh (error {})", static_cast<int>(code)));
    }
}

}  // namespace

MeshBvh::MeshBvh(const Mesh& mesh) {
    const size_t triangles = mesh.corners.size() / 3;
    const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    throw_on_failure(device.get());
    const Owned<RTCGeometryTy> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                        rtcReleaseGeometry);
    auto* corners = static_cast<std::array<float, 3>*>(
        rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                3 * sizeof(float), 3 * triangles));
    auto* indices = static_cast<uint32_t*>(
        rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                3 * sizeof(uint32_t), triangles));
    throw_on_failure(device.get());
    std::copy_n(mesh.corners.begin(), 3 * triangles, corners);
    std::iota(indices, indices + 3 * triangles, 0U);
    rtcCommitGeometry(geometry.get());

    // The deleter holds the device: Embree 4.4 crashes if a scene is the last to let go of it.
    scene_.reset(rtcNewScene(device.get()), [device](RTCScene scene) { rtcReleaseScene(scene); });
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);  // This makes shared edges watertight.
    rtcAttachGeometry(scene_.get(), geometry.get());
    rtcCommitScene(scene_.get());
    throw_on_failure(device.get());

    RTCBounds box;
    rtcGetSceneBounds(scene_.get(), &box);
    bounds_ = {Vec3f(box.lower_x, box.lower_y, box.lower_z),
               Vec3f(box.upper_x, box.upper_y, box.upper_z)};
}

std::optional<MeshBvh::TriangleHit> MeshBvh::first_hit(const Vec3f& origin, const Vec3f& direction,
                                                       float limit) const {
    // Embree's results are undefined for numbers beyond about 1e18.
    if (!(origin.squaredNorm() + direction.squaredNorm() < 1e35F)) return std::nullopt;
    RTCRayHit query{.ray = {.org_x = origin.x(),
                            .org_y = origin.y(),
                            .org_z = origin.z(),
                            .dir_x = direction.x(),
                            .dir_y = direction.y(),
                            .dir_z = direction.z(),
                            .tfar = limit,
                            .mask = ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    intersect(scene_.get(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return TriangleHit{query.ray.tfar, {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z}};
}

}  // namespace rainshot::scene
