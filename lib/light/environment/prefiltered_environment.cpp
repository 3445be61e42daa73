#include "light/environment/prefiltered_environment.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/image/convolve.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

constexpr double finest_disc_in_texels = 1.5;
constexpr int largest_size = 1536;
constexpr int smallest_size = 12;

Image sharp_map(const Environment& environment, int size) {
    const float texel = 2 * PrefilteredEnvironment::extent / size;
    Image image = Image::unfilled(size, size);
    tbb::parallel_for(0, size, [&](int y) {
        for (int x = 0; x < size; ++x) {
            Vec2f place =
                Vec2f(x + 0.5F, y + 0.5F) * texel - Vec2f::Constant(PrefilteredEnvironment::extent);
            // Beyond the horizon is the room, so blurs take the horizon's light in its place.
            place /= std::max(1.0F, place.norm());
            const float scale = 2 / (1 + place.squaredNorm());
            const Vec3f direction(place.x() * scale, place.y() * scale, scale - 1);
            const Rgb light =
                environment.radiance(direction, texel * scale / environment.texel_angle());
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = light[c];
        }
    });
    return image;
}

}  // namespace

PrefilteredEnvironment::PrefilteredEnvironment(const Environment& environment, double finest_blur) {
    // Straight ahead, an angle is twice its distance on the map.
    const double texel =
        std::max(finest_blur / finest_disc_in_texels, environment.texel_angle() / 2) / 2;
    const auto wanted =
        static_cast<unsigned>(std::clamp<double>(2 * extent / texel, 64, largest_size));
    const int halvings = std::bit_width(wanted / smallest_size) - 1;
    first_side = static_cast<int>(std::lround(std::ldexp(wanted, -halvings))) << halvings;
    first_radius = static_cast<float>(finest_disc_in_texels * 2 * extent / first_side);
    level_count = 2 * (halvings + 1);
    texels.resize(3 * square(first_side));

    Image map = sharp_map(environment, first_side);
    for (int level = 0; level < level_count; ++level) {
        const int side = first_side >> (level / 2);
        if (map.width() != side) map = reduced(map, side, side);
        const double radius = finest_disc_in_texels * (level % 2 == 0 ? 1 : std::numbers::sqrt2);
        const Image blurred = convolved(map, Kernel::disc(radius), unseen_error);
        Texel* out = &texels[square(side) * (1 + level % 2)];
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x)
                *out++ = {blurred[0].at(x, y), blurred[1].at(x, y), blurred[2].at(x, y), 1};
        }
    }
}

}  // namespace rainshot
