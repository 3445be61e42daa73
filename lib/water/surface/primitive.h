#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "base/core/capsule.h"
#include "water/simulation/drop.h"

// Water is where a field is positive. For a spherical cap of contact radius a, whose centre is
// sunk d below the glass, the field is (a^2 - x^2 - y^2) - z (z + 2d), over the sphere's diameter
// so that near the surface it is the depth. Other shapes change the bracket alone.
namespace rainshot {

/// A lobe of a drop. The bracket is radius^2 (1 - |u|^2 + corners) (1 + lean . u), where u is the
/// place in an outline made round. Corners are harmonic, so the middle stays as smooth as
/// surface tension would keep it.
struct Cap {
    std::array<float, 3> to_round{};  ///< The symmetric matrix xx, xy, yy that gives u.
    std::array<Complex, 3> corners{};
    Vec2f lean = Vec2f::Zero();
    float radius_squared = 0;
    float sunk = 0;
    int32_t has_corners = 0;  ///< Not a bool, as padding would enter the hash.
};

/// A stretch of stream: a cap swept along a curve while its radius and depth change. Each is a
/// quadratic in 0..1, lowest power first, and joins the next stretch's without a kink.
struct SweptSegment {
    std::array<float, 3> x{}, y{}, radius{}, sunk{};
    Vec2f per_chord = Vec2f::Zero();  ///< Its chord, over that length squared.
    float least_bend = 0;             ///< Keeps Newton's method from overshooting.
};

struct Primitive {
    std::variant<Cap, SweptSegment> shape;
    Vec2f origin = Vec2f::Zero();  ///< At the middle of the shutter.
    Vec2f motion = Vec2f::Zero();  ///< While the shutter is open.
    float travel = 0;              ///< The length of that.
    Vec2f velocity = Vec2f::Zero();
    /// Twice the field's factor. For a cap it is the curvature; a stream has one throughout.
    float scale = 0;
    float blend_radius = 0;    ///< Over this depth it blends into the primitives that it touches.
    float edge_cotangent = 0;  ///< Of its contact angle.
    float height = 0;          ///< An upper bound.

    uint32_t id = 0;
    double order = 0;   ///< With `id`, fixes the order of blending.
    Capsule hull;       ///< Holds its outline at the middle of the shutter.
    Box bounds;         ///< Holds all that it can affect while the shutter is open.
    uint64_t hash = 0;  ///< Of all that decides its picture.
};

inline bool same_stream(const Primitive& a, const Primitive& b) {
    return a.id == b.id && std::holds_alternative<SweptSegment>(a.shape) &&
           std::holds_alternative<SweptSegment>(b.shape);
}

}  // namespace rainshot
