#include "light/scene/finish.h"

#include <algorithm>
#include <cmath>

#include "light/scene/chart.h"

namespace rainshot::scene {
namespace {

/// A place in a pattern, and the size of the patch that the ray covers there.
struct Patch {
    Eigen::Array2f place;
    Eigen::Array2f size;

    Patch times(double across, double down) const {
        const Eigen::Array2f factor(across, down);
        return {place * factor, size * factor};
    }
};

/// How much a coordinate with this gradient changes across the ray, where it meets the surface.
float change_across(const Spot& spot, const Vec3f& gradient) {
    const float cosine = spot.normal.dot(spot.direction);
    const float scaled = (gradient * cosine - spot.normal * gradient.dot(spot.direction)).norm();
    return spot.width * scaled / std::max(std::abs(cosine), 1e-6F);
}

/// The mean, over `width`, of a wave that is 1 where floor(x) is even and -1 where it is odd.
double square_wave(double x, double width) {
    // Without the nudge, rounding would speckle a wall that stands on a line between squares.
    const auto phase = [](double at) { return at + 1e-4 - 2 * std::floor((at + 1e-4) / 2); };
    if (width < 1e-6) return phase(x) < 1 ? 1 : -1;
    const auto integral = [&](double to) { return 1 - std::abs(phase(to) - 1); };
    return (integral(x + width / 2) - integral(x - width / 2)) / width;
}

float odd_share(const Patch& patch) {
    return static_cast<float>(0.5 - 0.5 * square_wave(patch.place.x(), patch.size.x()) *
                                        square_wave(patch.place.y(), patch.size.y()));
}

Rgb filtered(const Texture& texture, const Patch& patch) {
    if (!patch.place.allFinite()) return Rgb::Zero();
    const Vec2f place = patch.place - patch.place.floor();
    const float texels = patch.size.prod() * texture.width() * texture.height();
    if (!(texels > 1)) return texture.sample(place, 0, true);
    const float level = std::min(std::log2(texels) / 2, 30.0F);
    const int finer = static_cast<int>(level);
    const float share = level - finer;
    return texture.sample(place, finer, true) * (1 - share) +
           texture.sample(place, finer + 1, true) * share;
}

}  // namespace

Finish finish_at(const Solid& solid, const Material& material, const Spot& spot) {
    const MaterialSettings& settings = material.settings();
    const Library::Material& maps = *material.source;
    Finish finish{material.color, spot.normal};
    const auto mix_in = [&](float share) {
        finish.color += (material.color2 - material.color) * share;
    };

    if (settings.pattern == SurfacePattern::world_checker) {
        const Patch ground{
            {spot.point.x(), spot.point.z()},
            {change_across(spot, Vec3f::UnitX()), change_across(spot, Vec3f::UnitZ())}};
        mix_in(odd_share(ground.times(1 / settings.checker_size, 1 / settings.checker_size)));
        if (!maps.texture && !maps.tilts) return finish;
    }

    const Chart chart = chart_of(solid.shape, spot.local_point, spot.local_normal);
    const Vec3f right = solid.to_scene * chart.right;
    const Vec3f down = solid.to_scene * chart.down;
    const float area = std::max(right.cross(down).norm(), 1e-30F);
    const Patch patch{chart.place,
                      {change_across(spot, down.cross(spot.normal)) / area,
                       change_across(spot, right.cross(spot.normal)) / area}};
    const Patch tile = patch.times(settings.repeat[0], settings.repeat[1]);

    if (settings.pattern == SurfacePattern::checker) {
        mix_in(odd_share(patch.times(settings.checks[0], settings.checks[1])));
    }
    if (maps.veins) mix_in(filtered(*maps.veins, tile)[0]);
    if (maps.texture) finish.color = filtered(*maps.texture, tile);
    if (maps.tilts) {
        const Rgb tilt = filtered(*maps.tilts, tile) * material.bump_strength;
        finish.normal =
            (spot.normal + tilt[0] * right.normalized() - tilt[1] * down.normalized()).normalized();
    }
    return finish;
}

Rgb sky_image_towards(const Sky& sky, const Vec3f& direction, float spread) {
    // A sphere's picture, seen from within: its centre is then towards -Z.
    const Vec3f mirrored(direction.x(), direction.y(), -direction.z());
    const Vec2f place = chart_of(Shape::sphere, mirrored, mirrored).place;
    const Patch patch{{place.x() + sky.turns, std::min(place.y(), 0.999999F)},
                      {spread / (2 * pi), spread / pi}};
    return sky.intensity * filtered(*sky.image, patch);
}

}  // namespace rainshot::scene
