#include "light/environment/prefiltered_environment.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/image/convolve.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"

namespace rainshot {
namespace {

constexpr double finest_disc_in_texels = 1.5;
constexpr int largest_size = 1536;
constexpr int smallest_size = 12;
/// Smaller levels are reduced from this one, which keeps a small lamp's place and light.
constexpr int smallest_sampled_size = 384;

Image sharp_map(const Environment& environment, int size, double streak) {
    const float texel = 2 * PrefilteredEnvironment::extent / size;
    const auto place_of = [&](int x, int y) -> Vec2f {
        return Vec2f(x + 0.5F, y + 0.5F) * texel - Vec2f::Constant(PrefilteredEnvironment::extent);
    };
    const auto direction_at = [&](int x, int y) -> Vec3f {
        // Beyond the horizon is the room, so blurs take the horizon's light in its place.
        const Vec2f place = place_of(x, y) / std::max(1.0F, place_of(x, y).norm());
        const float scale = 2 / (1 + place.squaredNorm());
        return {place.x() * scale, place.y() * scale, scale - 1};
    };
    // The discs will blur it further, so the mip level may be a little fine.
    const auto texels_apart = [&](const Vec3f& direction) {
        return static_cast<float>(0.7 * std::max<double>(texel * (1 + direction.z()), streak / 2) /
                                  environment.texel_angle());
    };
    Image image(size, size);
    tbb::parallel_for(0, size, [&](int y) {
        for (int left = 0; left < size; left += tile_size) {
            const int middle = left + tile_size / 2;
            // Only the smaller levels' blurs reach far beyond the horizon.
            if (size > smallest_sampled_size && place_of(middle, y).norm() > 1 + tile_size * texel)
                continue;
            const Environment::Run run{direction_at(left, y), direction_at(middle, y),
                                       direction_at(left + tile_size, y)};
            if (environment.add_run(run, texels_apart(run[1]), image, left, y)) continue;
            for (int x = left; x < left + tile_size; ++x) {
                const Vec3f direction = direction_at(x, y);
                set_colour(image, x, y, environment.radiance(direction, texels_apart(direction)));
            }
        }
    });
    return image;
}

}  // namespace

int PrefilteredEnvironment::first_side_for(const Environment& environment, double finest_blur) {
    // Straight ahead, an angle is twice its distance on the map.
    const double texel =
        std::max(finest_blur / finest_disc_in_texels, environment.texel_angle() / 2) / 2;
    int side = smallest_sampled_size;
    while (side < largest_size && side < 2 * extent / texel) side *= 2;
    return side;
}

PrefilteredEnvironment::PrefilteredEnvironment(const Inputs& inputs)
    : first_radius(static_cast<float>(finest_disc_in_texels * 2 * extent / inputs.first_side)),
      first_side(inputs.first_side),
      level_count(2 * std::bit_width(static_cast<unsigned>(first_side / smallest_size))),
      storage_(Plane::unfilled(4 * first_side, 3 * first_side)) {
    constexpr double narrow = finest_disc_in_texels;
    // Texels and their interpolation add about 1 to a disc's radius squared. With that, this disc
    // has twice the area.
    const double wide = std::sqrt(2 * square(narrow) + 1);
    Image map;
    for (int level = 0; level < level_count; ++level) {
        const int side = first_side >> (level / 2);
        if (map.width() != side) {
            map = side >= smallest_sampled_size ? sharp_map(inputs.environment, side, inputs.streak)
                                                : reduced(map, side, side);
        }
        const double radius = level % 2 == 0 ? narrow : wide;
        const Image blurred = convolved(map, Kernel::disc(radius), unseen_error);
        tbb::parallel_for(0, side, [&](int y) {
            Texel* out =
                reinterpret_cast<Texel*>(storage_.row(0)) + side * (side * (1 + level % 2) + y);
            for (int x = 0; x < side; ++x)
                *out++ = {blurred[0].at(x, y), blurred[1].at(x, y), blurred[2].at(x, y), 1};
        });
    }
}

}  // namespace rainshot
