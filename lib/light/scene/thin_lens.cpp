#include "light/scene/thin_lens.h"

#include <cmath>

#include "light/scene/placement.h"

namespace rainshot::scene {

ThinLens::ThinLens(const SceneCameraSettings& camera, const SceneRequest& request, CurveSampler& at)
    : projection(request.view ? request.view->projection : camera.projection),
      position(at(camera.position).cast<float>()),
      middle(request.width / 2.0, request.height / 2.0),
      aperture{camera.blades < 3 ? 0 : camera.blades, at(camera.blade_rotation), at(camera.squeeze),
               at(camera.cats_eye)} {
    const Eigen::Vector3d aim = at(camera.look_at) - at(camera.position);
    axes = frame_towards(aim, at(camera.up)).cast<float>();
    if (request.view) {
        const auto backwards = Vec3f(1, 1, -1).asDiagonal().toDenseMatrix();
        axes = axes * backwards * request.view->rotation.cast<float>() * backwards;
    }

    const double field = request.view ? request.view->field_of_view : at(camera.field_of_view);
    const double aspect = camera.aspect && !request.view ? *camera.aspect : middle.x() / middle.y();
    const bool flat = projection == SceneProjection::perspective;
    const Vec2 half = flat ? Vec2(Vec2(1, 1 / aspect) * std::tan(field / 2)) : Vec2(pi, pi / 2);
    step = half.cwiseQuotient(middle).cast<float>();

    near_clip = static_cast<float>(camera.near_clip);
    focus = static_cast<float>(std::max(camera.focus ? at(*camera.focus) : aim.norm(), 1e-6));
    const float diameter = at.number(camera.aperture);
    if (flat && !request.view && request.samples > 1) radius = diameter / 2;
}

Vec2f ThinLens::next_point(Vec2& place, const Vec2& pixel) const {
    // The R2 sequence steps by the inverse powers of the plastic number.
    const Vec2 stride(0.7548776662466927, 0.5698402909980532);
    const Opening opening(aperture, (pixel - middle).cwiseProduct(Vec2(1, -1)) / middle.norm());
    for (;;) {  // The loop ends, because every opening is clear around its centre.
        place += stride;
        place -= Vec2(place.array().floor());
        const Vec2 point((2 * place.x() - 1) / aperture.squeeze, 2 * place.y() - 1);
        if (opening.outside(point) < 0) return point.cast<float>() * radius;
    }
}

}  // namespace rainshot::scene
