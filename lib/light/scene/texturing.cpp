#include "light/scene/texturing.h"

#include <algorithm>
#include <cmath>

#include "light/scene/uv_frame.h"

namespace rainshot::scene {
namespace {

/// The box in texture space that a ray cone covers.
struct Footprint {
    Eigen::Array2f uv;
    Eigen::Array2f size;

    Footprint times(double across, double down) const {
        const Eigen::Array2f factor(across, down);
        return {uv * factor, size * factor};
    }
};

/// Returns how much a coordinate with this gradient changes across the ray cone's footprint.
float footprint_along(const SurfaceInteraction& hit, const Vec3f& gradient) {
    const float cosine = hit.normal.dot(hit.direction);
    const float scaled = (gradient * cosine - hit.normal * gradient.dot(hit.direction)).norm();
    return hit.cone_width * scaled / std::max(std::abs(cosine), 1e-6F);
}

/// Box-filters, over `width`, a wave that is 1 where floor(x) is even and -1 where it is odd.
double square_wave(double x, double width) {
    // Without the nudge, rounding would speckle a wall that stands on a line between squares.
    const auto phase = [](double at) { return at + 1e-4 - 2 * std::floor((at + 1e-4) / 2); };
    if (width < 1e-6) return phase(x) < 1 ? 1 : -1;
    const auto integral = [&](double to) { return 1 - std::abs(phase(to) - 1); };
    return (integral(x + width / 2) - integral(x - width / 2)) / width;
}

float odd_fraction(const Footprint& footprint) {
    return static_cast<float>(0.5 - 0.5 * square_wave(footprint.uv.x(), footprint.size.x()) *
                                        square_wave(footprint.uv.y(), footprint.size.y()));
}

/// Blends the two mip levels whose texels are nearest to the footprint in area.
Rgb trilinear(const Texture& texture, const Footprint& footprint) {
    if (!footprint.uv.allFinite()) return Rgb::Zero();
    const Vec2f uv = footprint.uv - footprint.uv.floor();
    const float texels = footprint.size.prod() * texture.width() * texture.height();
    if (!(texels > 1)) return texture.sample(uv, 0, true);
    const float mip_level = std::min(std::log2(texels) / 2, 30.0F);
    const int finer = static_cast<int>(mip_level);
    const float t = mip_level - finer;
    return texture.sample(uv, finer, true) * (1 - t) + texture.sample(uv, finer + 1, true) * t;
}

}  // namespace

ShadingInputs apply_textures(const Solid& solid, const Material& material,
                             const SurfaceInteraction& hit) {
    const MaterialSettings& settings = material.settings();
    const LoadedMaterial& maps = *material.source;
    ShadingInputs shading{material.color, hit.normal};
    const auto mix_in = [&](float t) { shading.color += (material.color2 - material.color) * t; };

    if (settings.pattern == SurfacePattern::world_checker) {
        const Footprint ground{
            {hit.point.x(), hit.point.z()},
            {footprint_along(hit, Vec3f::UnitX()), footprint_along(hit, Vec3f::UnitZ())}};
        mix_in(odd_fraction(ground.times(1 / settings.checker_size, 1 / settings.checker_size)));
        if (!maps.texture && !maps.slopes) return shading;
    }

    const UvFrame uv_frame = uv_frame_of(solid.shape, hit.local_point, hit.local_normal);
    const Vec3f right = solid.to_scene * uv_frame.dpdu;
    const Vec3f down = solid.to_scene * uv_frame.dpdv;
    const float area = std::max(right.cross(down).norm(), 1e-30F);
    const Footprint footprint{uv_frame.uv,
                              {footprint_along(hit, down.cross(hit.normal)) / area,
                               footprint_along(hit, right.cross(hit.normal)) / area}};
    const Footprint tile = footprint.times(settings.repeat[0], settings.repeat[1]);

    if (settings.pattern == SurfacePattern::checker) {
        mix_in(odd_fraction(footprint.times(settings.checks[0], settings.checks[1])));
    }
    if (maps.veins) mix_in(trilinear(*maps.veins, tile)[0]);
    if (maps.texture) shading.color = trilinear(*maps.texture, tile);
    if (maps.slopes) {
        const Rgb slope = trilinear(*maps.slopes, tile) * material.bump_strength;
        shading.normal = (hit.normal + slope[0] * right.normalized() - slope[1] * down.normalized())
                             .normalized();
    }
    return shading;
}

Rgb sky_image_towards(const Sky& sky, const Vec3f& direction, float spread) {
    // The sky is a sphere's texture seen from inside, so Z is mirrored and its centre is towards
    // -Z.
    const Vec3f mirrored(direction.x(), direction.y(), -direction.z());
    const Vec2f uv = uv_frame_of(Shape::sphere, mirrored, mirrored).uv;
    const Footprint footprint{{uv.x() + sky.turns, std::min(uv.y(), 0.999999F)},
                              {spread / (2 * pi), spread / pi}};
    return sky.intensity * trilinear(*sky.image, footprint);
}

}  // namespace rainshot::scene
