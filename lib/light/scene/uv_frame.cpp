#include "light/scene/uv_frame.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

namespace rainshot::scene {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

UvFrame wrapped(Shape shape, const Vec3f& point) {
    const float radius = std::max(Vec2f(point.x(), point.z()).norm(), 1e-6F);
    const Vec3f outward(point.x() / radius, 0, point.z() / radius);
    UvFrame uv_frame{
        {0.5F + std::atan2(point.x(), point.z()) / (2 * half_turn), (1 - point.y()) / 2},
        2 * half_turn * Vec3f(point.z(), 0, -point.x()),
        {0, -2, 0}};
    if (shape == Shape::cone) uv_frame.dpdv += outward;
    if (shape == Shape::sphere) {
        uv_frame.uv.y() = std::acos(std::clamp(point.y(), -1.0F, 1.0F)) / half_turn;
        uv_frame.dpdv = half_turn * (point.y() * outward - radius * Vec3f::UnitY());
    }
    return uv_frame;
}

/// Box mapping: the texture is `size` wide, and the shape's origin has u = v = `centre`.
UvFrame planar(const Vec3f& point, const Vec3f& normal, float size, float centre) {
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const Vec3f facing = Vec3f::Unit(axis) * std::copysign(1.0F, normal[axis]);
    const Vec3f dpdv = axis == 1 ? Vec3f(0, 0, facing.y()) : Vec3f(0, -1, 0);
    const Vec3f dpdu = facing.cross(dpdv);
    const auto on_surface = [&](const Vec3f& step) -> Vec3f {
        return size * (step - facing * step.dot(normal) / facing.dot(normal));
    };
    return {{centre + point.dot(dpdu) / size, centre + point.dot(dpdv) / size},
            on_surface(dpdu),
            on_surface(dpdv)};
}

}  // namespace

UvFrame uv_frame_of(Shape shape, const Vec3f& point, const Vec3f& normal) {
    switch (shape) {
        case Shape::sphere:
            return wrapped(shape, point);
        case Shape::cylinder:
        case Shape::cone:
            if (normal.x() != 0 || normal.z() != 0) return wrapped(shape, point);
            break;
        case Shape::triangle:
            return {{point.z(), 1 - point.x()}, {0, 0, 1}, {-1, 0, 0}};
        case Shape::plane:
        case Shape::mesh:
            return planar(point, normal, 1, 0);
        case Shape::square:
        case Shape::box:
            break;
    }
    return planar(point, normal, 2, 0.5F);
}

}  // namespace rainshot::scene
