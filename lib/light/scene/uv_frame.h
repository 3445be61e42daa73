#pragma once

#include "base/core/vector.h"
#include "light/scene/settings.h"

namespace rainshot::scene {

/// The UV frame at a point of a unit shape: its texture coordinates and their tangents.
struct UvFrame {
    Vec2f uv;  ///< It spans 0..1 from the texture's top left, and goes beyond on planes and meshes.
    Vec3f dpdu;
    Vec3f dpdv;
};

/// A picture wraps once round a curved side, and lies whole on each flat face. On a mesh it is
/// projected along the axis nearest to the normal.
UvFrame uv_frame_of(Shape shape, const Vec3f& point, const Vec3f& normal);

}  // namespace rainshot::scene
