#include "world/dome.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/convolve.h"
#include "image/resample.h"

namespace rainshot {
namespace {

constexpr double finest_disc_in_texels = 1.5;
constexpr int largest_size = 1536;
constexpr int smallest_size = 12;

Image sharp_map(const World& world, int size) {
    const float texel = 2 * Dome::extent / size;
    Image image = Image::unfilled(size, size);
    tbb::parallel_for(0, size, [&](int y) {
        for (int x = 0; x < size; ++x) {
            Vec2f place = Vec2f(x + 0.5F, y + 0.5F) * texel - Vec2f::Constant(Dome::extent);
            // Beyond the horizon is the room, so blurs take the horizon's light in its place.
            place /= std::max(1.0F, place.norm());
            const float scale = 2 / (1 + place.squaredNorm());
            const Vec3f direction(place.x() * scale, place.y() * scale, scale - 1);
            const Rgb light = world.radiance(direction, texel * scale / world.texel_angle());
            for (int c = 0; c < 3; ++c) image[c].at(x, y) = light[c];
        }
    });
    return image;
}

}  // namespace

Dome::Dome(const World& world, double finest_blur) {
    // Straight ahead, an angle is twice its distance on the map.
    const double texel = std::max(finest_blur / finest_disc_in_texels, world.texel_angle() / 2) / 2;
    int size = static_cast<int>(std::clamp<double>(2 * extent / texel, 64, largest_size));
    first_radius = static_cast<float>(finest_disc_in_texels * 2 * extent / size);
    texels.reserve(3 * square(size) + 1024);

    for (Image map = sharp_map(world, size); size >= smallest_size;
         map = reduced(map, size, size)) {
        for (int half = 0; half < 2; ++half, ++level_count) {
            const double radius = first_radius * std::pow(std::numbers::sqrt2, level_count);
            const Image level = convolved(map, Kernel::disc(radius * size / (2 * extent)));
            starts[level_count] = static_cast<int32_t>(texels.size());
            sizes[level_count] = size;
            for (int y = 0; y < size; ++y) {
                for (int x = 0; x < size; ++x) {
                    texels.emplace_back(level[0].at(x, y), level[1].at(x, y), level[2].at(x, y), 1);
                }
            }
        }
        size = (size + 1) / 2;
    }
}

}  // namespace rainshot
