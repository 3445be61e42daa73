#include "light/render/fast/tile_optics.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "light/render/fast/seen_water.h"

namespace rainshot {

TileOptics::TileOptics(const ExitRayInputs& inputs, const Vec2& middle, float ior) {
    const PaneProjection& projection = inputs.projection;
    const Vec2 slope = projection.raster.slope_at(middle.x(), middle.y());
    const Eigen::Vector3d direction = projection.pose.direction(slope);
    in_air = direction.normalized().cast<float>();
    in_air.z() = std::max<float>(in_air.z(), PaneProjection::grazing);
    const auto [across, along] = projection.jacobian(middle);
    right = across.cast<float>();
    down = along.cast<float>();
    pixel_size = std::max(right.norm(), down.norm());
    const float cos_in_water = std::sqrt(1 - (1 - square(in_air.z())) / square(ior));
    pixel_area = std::abs(right.x() * down.y() - right.y() * down.x()) * cos_in_water;

    // Off the axis, the lens is further away and seen at a slant. Its cone narrows as it enters the
    // water, by the ratio of the cosines in one of its two directions.
    const double in_slope = inputs.cone * std::max(direction.z(), 0.0);
    cone = static_cast<float>(in_slope * std::pow(direction.norm(), -1.5) *
                              std::sqrt(in_air.z() / cos_in_water));
    if (!inputs.lens) return;

    const auto& [camera, defocus, pattern] = *inputs.lens;
    const auto [low, high] =
        defocus.radii_in(Box::around(slope, tile_size * projection.raster.step));
    lens_margin = static_cast<float>(1.05 * std::max(-low, high));
    const double radius = defocus.radius(slope);
    lens_area = static_cast<float>(pi * square(radius)) * pixel_area * pattern->weight;
    const double whole_cone = radius - defocus.at_horizon();
    const double depth = camera.aperture_radius / (whole_cone * projection.raster.step);
    focus_depth = static_cast<float>(ior * -radius / whole_cone * depth * direction.norm());
    cone *= std::sqrt(2 * pattern->weight);
}

void TileOptics::begin(Group group) {
    // The estimate is generous, so nothing shows of a narrower flank.
    const double least = 0.3 * pixel_size;
    slanted =
        in_air.z() < slanted_cosine &&
        std::ranges::any_of(
            group, [&](const Primitive* each) { return overhang_of(*each, in_air.z()) > least; });
}

LensPoints::LensPoints(const LensSampling& lens, const Vec2& slope) {
    const Camera& camera = lens.camera;
    const Vec2 field = camera.raster.field_of(slope);
    const Opening opening(camera.aperture, field);
    const int count = lens.pattern->count;
    // A sunflower over the whole disc, with as many seeds as leave `count` in the opening.
    const double seeds = count * pi / (opening.area() * camera.aperture.squeeze);
    const auto golden_turn = std::polar(1.0, pi * (3 - std::sqrt(5.0)));
    for (int set = 0; set < sets; ++set) {
        std::complex<double> turn = std::polar(1.0, 2 * pi * (set * 3 % sets) / sets);
        for (int i = 0; x[set].size() < lens.pattern->x.size(); ++i, turn *= golden_turn) {
            const double area = std::fmod((i + (set + 0.5) / sets) / seeds, 1);
            const Vec2 point =
                Vec2(turn.real() / camera.aperture.squeeze, turn.imag()) * std::sqrt(area);
            if (opening.outside(point) > 0) continue;
            x[set].push_back(static_cast<float>(point.x() * camera.aperture_radius));
            y[set].push_back(static_cast<float>(point.y() * camera.aperture_radius));
        }
    }
}

}  // namespace rainshot
