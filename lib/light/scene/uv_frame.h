#pragma once

#include "base/core/vector.h"
#include "light/scene/settings.h"

namespace rainshot::scene {

/// Where a picture lies on a unit shape, near one point.
struct UvFrame {
    Vec2f uv;    ///< 0..1 from the picture's top left; it runs on over planes and meshes.
    Vec3f dpdu;  ///< How the point moves with `uv`.
    Vec3f dpdv;
};

/// A picture wraps once round a curved side, and lies whole on each flat face. On a mesh it is
/// projected along the axis nearest to the normal.
UvFrame uv_frame_of(Shape shape, const Vec3f& point, const Vec3f& normal);

}  // namespace rainshot::scene
