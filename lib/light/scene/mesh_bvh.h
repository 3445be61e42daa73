#pragma once

#include <Eigen/Geometry>
#include <memory>
#include <optional>

#include "base/core/vector.h"
#include "light/scene/tracer.h"

struct RTCSceneTy;

namespace rainshot::scene {

/// A mesh in Embree's BVH. It stays in its own coordinates, so moving it rebuilds nothing.
class MeshBvh {
public:
    struct TriangleHit {
        float distance;  ///< It is in multiples of the ray's direction vector.
        Vec3f normal;    ///< It is not normalised.
    };

    explicit MeshBvh(const Mesh& mesh);

    const Eigen::AlignedBox3f& bounds() const { return bounds_; }
    std::optional<TriangleHit> first_hit(const Vec3f& origin, const Vec3f& direction,
                                         float limit) const;

private:
    std::shared_ptr<RTCSceneTy> scene_;
    Eigen::AlignedBox3f bounds_;
};

}  // namespace rainshot::scene
