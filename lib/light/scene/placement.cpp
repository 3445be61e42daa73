#include "light/scene/placement.h"

namespace rainshot::scene {
namespace {

using Eigen::Vector3d;

/// The shortest turn from Y to `axis`.
Eigen::AngleAxisd tipped_to(const Vector3d& axis) {
    const Vector3d hinge = Vector3d::UnitY().cross(axis);
    return {std::atan2(hinge.norm(), axis.y()),
            hinge.norm() > 0 ? hinge.normalized() : Vector3d::UnitX()};
}

Eigen::Affine3d sized(const ObjectSettings& object, CurveSampler& at) {
    Eigen::Affine3d size = Eigen::Affine3d::Identity();
    const double radius = at(object.radius);
    switch (object.shape) {
        case Shape::sphere:
            return size.scale(radius);
        case Shape::cylinder:
        case Shape::cone:
            return size.scale(Vector3d(radius, at(object.height) / 2, radius));
        case Shape::square:
        case Shape::box:
            return size.scale(at(object.side) / 2);
        case Shape::triangle:
            size.translation() = Vector3d(object.a.data());
            size.linear() = triangle_frame(object);
            break;
        case Shape::plane:
        case Shape::mesh:
            break;
    }
    return size;
}

}  // namespace

Eigen::Matrix3d frame_towards(const Vector3d& aim, const Vector3d& up) {
    const Vector3d ahead = aim.norm() > 0 ? aim.normalized() : Vector3d(0, 0, -1);
    Vector3d right = ahead.cross(up.normalized());
    for (const int spare : {2, 1}) {
        if (right.norm() < 1e-9) right = ahead.cross(Vector3d::Unit(spare));
    }
    right.normalize();
    Eigen::Matrix3d frame;
    frame << right, right.cross(ahead), -ahead;
    return frame;
}

Eigen::Matrix3d triangle_frame(const ObjectSettings& triangle) {
    const Vector3d to_b = Vector3d(triangle.b.data()) - Vector3d(triangle.a.data());
    const Vector3d to_c = Vector3d(triangle.c.data()) - Vector3d(triangle.a.data());
    Eigen::Matrix3d frame;
    frame << to_c, to_b.cross(to_c).normalized() * to_b.norm(), to_b;
    return frame;
}

Eigen::Affine3d placement(const ObjectSettings& object, CurveSampler& at) {
    const Vector3d turn = at(object.rotation);
    Eigen::Affine3d place(Eigen::Translation3d(at(object.position)));
    place.rotate(tipped_to(at(object.axis)));
    for (const int axis : {2, 1, 0})
        place.rotate(Eigen::AngleAxisd(turn[axis], Vector3d::Unit(axis)));
    return place.scale(at(object.scale)) * sized(object, at);
}

}  // namespace rainshot::scene
