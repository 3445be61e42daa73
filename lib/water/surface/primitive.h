#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "base/core/capsule.h"

// Water is where a field is positive. For a spherical cap of contact radius a, whose centre is
// sunk d below the glass, the field is (a^2 - x^2 - y^2) - z (z + 2d), over the sphere's diameter
// so that near the surface it is the depth. Other shapes change the first bracket.
namespace rainshot {

/// A speck, or a drop of a frozen table. The bracket is radius^2 (1 - |u|^2) (1 + lean . u), where
/// u is the place in an outline made round.
struct Cap {
    std::array<float, 3> to_round{};  ///< The symmetric matrix xx, xy, yy that gives u.
    Vec2f lean = Vec2f::Zero();
    float radius_squared = 0;
    float sunk = 0;
};

/// A bracket that is sampled on a grid, for water of any outline. The first node is the
/// primitive's origin, and those on the border are dry.
struct SampledShape {
    /// The bracket, its derivatives along x and y, and d.
    using Node = Eigen::Array4f;

    int columns = 0;
    int rows = 0;
    float cell = 0;
    float height = 0;  ///< The greatest.
    std::vector<Node> nodes;
};

struct Primitive {
    std::variant<Cap, const SampledShape*> shape;
    Vec2f origin = Vec2f::Zero();  ///< At the middle of the shutter.
    Vec2f motion = Vec2f::Zero();  ///< While the shutter is open.
    float travel = 0;              ///< The length of that.
    Vec2f velocity = Vec2f::Zero();
    /// Twice the field's factor. For a cap it is the curvature; for a sampled shape, a constant.
    float scale = 0;
    float blend_radius = 0;    ///< Over this depth it blends into the primitives that it touches.
    float edge_cotangent = 0;  ///< Of its contact angle.
    float height = 0;          ///< An upper bound.
    /// It is a window on flowing water. Such windows overlap, and each is too low near its own
    /// border, so the highest is right and they need no blending.
    bool flows = false;

    uint32_t id = 0;
    Capsule hull;       ///< Holds its outline at the middle of the shutter.
    Box bounds;         ///< Holds all that it must supply while the shutter is open.
    uint64_t hash = 0;  ///< Of all that decides its picture.
};

}  // namespace rainshot
