#include "light/render/reference/lamp_map.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace rainshot {

LampMap::LampMap(const FrameInputs& inputs)
    : inputs_(inputs),
      reach_(inputs.view.camera.background_blur() + inputs.view.camera.raster.step) {
    const Camera& camera = inputs.view.camera;
    const double texel = inputs.light.outside.texel_angle();
    // Rays from all over a lens with so little blur cannot miss a lamp.
    if (camera.background_blur() < std::max(camera.raster.step, texel) / 2) return;

    const double cell =
        std::max({texel / 2, reach_ / 48, camera.raster.half_extent().maxCoeff() / 1024});
    cells_ = camera.raster.coarser(cell / camera.raster.step, static_cast<int>(reach_ / cell) + 2);
    sums_.resize(static_cast<size_t>(cells_.width + 1) * cells_.height);
    tbb::parallel_for(0, cells_.height, [&](int y) {
        double* const sum = &sums_[static_cast<size_t>(y) * (cells_.width + 1)];
        for (int x = 0; x < cells_.width; ++x) {
            const Vec2 slope = cells_.slope_at(x + 0.5, y + 0.5);
            const double excess = luminance(slope, cell) - 1.5 * luminance(slope, 2 * reach_);
            sum[x + 1] = sum[x] + std::max(excess, 0.0);
        }
    });
}

double LampMap::luminance(const Vec2& slope, double blur) const {
    constexpr double reflectance = 0.08;
    const Vec3f direction = inputs_.view.camera.pose.direction(slope).normalized().cast<float>();
    const auto of = [&](const Environment& environment) -> double {
        const auto texels = static_cast<float>(blur / environment.texel_angle());
        return environment.radiance(direction, texels).abs().mean();
    };
    const Illumination& light = inputs_.light;
    return of(light.outside) + (light.room_view ? reflectance * of(*light.room_view) : 0);
}

LampMap::Window::Window(const LampMap& map, const Vec2& centre) : map_(map) {
    if (map.sums_.empty()) return;
    const Vec2 middle = map.cells_.pixel_of(centre);
    const double radius = map.reach_ / map.cells_.step;
    top_ = static_cast<int>(middle.y() - radius);
    for (int y = top_; y < middle.y() + radius; ++y) {
        const double rise = std::max(std::abs(y + 0.5 - middle.y()) - 0.5, 0.0);
        const double half = std::sqrt(std::max(square(radius) - square(rise), 0.0));
        const int first = static_cast<int>(middle.x() - half);
        const int end = static_cast<int>(middle.x() + half) + 1;
        rows_.push_back({first, end, sum_, map.sums(y)[end] - map.sums(y)[first]});
        sum_ += rows_.back().sum;
    }
    if (sum_ > 0)
        share_ = sum_ / (sum_ + pi * square(radius) * map.luminance(centre, 2 * map.reach_));
}

Vec2 LampMap::Window::slope_for(const Vec2& uniform) const {
    const auto fraction = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
    const double down = uniform.y() * sum_;
    const auto row = std::ranges::upper_bound(rows_, down, {}, &Row::sum_before) - 1;
    const int y = top_ + static_cast<int>(row - rows_.begin());
    const double* const sums = map_.sums(y);
    const double along = sums[row->first] + uniform.x() * row->sum;
    const double* const cell = std::upper_bound(sums + row->first, sums + row->end, along) - 1;
    return map_.cells_.slope_at(
        static_cast<double>(cell - sums) + fraction(along - cell[0], cell[1] - cell[0]),
        y + fraction(down - row->sum_before, row->sum));
}

double LampMap::Window::density(const Vec2& slope) const {
    const Vec2 place = map_.cells_.pixel_of(slope);
    const int x = static_cast<int>(place.x());
    const int y = static_cast<int>(place.y());
    if (y < top_ || y - top_ >= std::ssize(rows_)) return 0;
    const Row& row = rows_[y - top_];
    if (x < row.first || x >= row.end) return 0;
    return (map_.sums(y)[x + 1] - map_.sums(y)[x]) / (sum_ * square(map_.cells_.step));
}

}  // namespace rainshot
