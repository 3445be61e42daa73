#include "io/scenes/imported_scene.h"

#include <algorithm>

#include "light/scene/placement.h"

namespace rainshot {
namespace {

Eigen::Affine3d place_of(const ObjectSettings& object) {
    scene::CurveSampler still(1);
    return scene::placement(object, still);
}

}  // namespace

void add_object(SceneSettings& scene, ObjectSettings object) {
    if (std::isnormal(place_of(object).linear().determinant()))
        scene.objects.push_back(std::move(object));
}

void aim_camera(SceneSettings& scene, const Eigen::Vector3d& eye,
                const Eigen::Vector3d& direction) {
    constexpr double nearest = 0.01;
    const Eigen::Vector3d aim = direction.normalized();
    std::vector<double> depths;
    for (const ObjectSettings& object : scene.objects) {
        const double depth = (place_of(object).translation() - eye).dot(aim);
        if (object.shape != Shape::plane && depth > nearest) depths.push_back(depth);
    }
    std::ranges::sort(depths);
    scene.camera.position = constant(eye);
    scene.camera.look_at = constant(eye + aim * (depths.empty() ? 1 : depths[depths.size() / 2]));
}

}  // namespace rainshot
