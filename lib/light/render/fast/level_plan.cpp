#include "light/render/fast/level_plan.h"

#include <tbb/parallel_for.h>

#include <cmath>
#include <utility>

#include "base/core/units.h"

namespace rainshot {

LevelPlan LevelPlan::Inputs::make() const {
    constexpr int cell_size = KernelGrid::cell_size;
    const Raster own = defocus.raster_of(level);
    const Raster& frame = defocus.frame();
    LevelPlan plan{own, std::vector<bool>(tiles_over(own.width) * tiles_over(own.height)),
                   KernelGrid::cells_over(own.width)};
    const int columns = plan.cell_columns;
    plan.cells.assign(columns * KernelGrid::cells_over(own.height), -1);
    const bool uniform = defocus.gradient().isZero(0) && defocus.aperture().cats_eye == 0;
    std::vector<int> needed;
    std::vector<bool> corner_needed(plan.cells.size() + plan.cells.size() / columns + columns + 1);
    const auto corners_of = [&](int cell) {
        const int first = cell + cell / columns;
        return std::array{first, first + 1, first + columns + 1, first + columns + 2};
    };
    for (int cell = 0; std::cmp_less(cell, plan.cells.size()); ++cell) {
        const int left = cell % columns * cell_size;
        const int top = cell / columns * cell_size;
        // A tile of the frame that uses the level anywhere reads it everywhere, and a little
        // beyond.
        const Box slopes = slopes_of(own, left, top, cell_size)
                               .grown(level == 0 ? 0 : 3 * own.step + tile_size * frame.step);
        if (!slopes.meets(Box::around(Vec2::Zero(), frame.half_extent())) ||
            !defocus.uses(level, defocus.radii_in(slopes)))
            continue;
        plan.cells[cell] = uniform ? 0 : static_cast<int>(needed.size());
        needed.push_back(cell);
        for (const int corner : corners_of(cell)) corner_needed[corner] = true;
        each_tile_round(own, left, top, cell_size,
                        [&](int tile, int /*x*/, int /*y*/) { plan.tiles[tile] = true; });
    }

    const auto kernel_at = [&](const Vec2& slope) {
        constexpr double most = tile_size - 0.6;
        const double radius = std::clamp(std::ldexp(defocus.radius(slope), -level), -most, most);
        // Magnifying blurs as much as a disc with a radius of 1.
        const double rest =
            level == 0 ? radius
                       : std::copysign(std::sqrt(std::max(square(radius) - 1, 0.0)), radius);
        return defocus.aperture().kernel(rest, frame.field_of(slope));
    };
    if (uniform) {
        const Kernel kernel = kernel_at(Vec2::Zero());
        plan.taps.emplace_back(Taps({&kernel, &kernel, &kernel, &kernel}, cell_size));
        return plan;
    }
    std::vector<Kernel> kernels(corner_needed.size());
    tbb::parallel_for(0, static_cast<int>(kernels.size()), [&](int corner) {
        const int row = corner / (columns + 1);
        if (corner_needed[corner]) {
            kernels[corner] =
                kernel_at(own.slope_at(corner % (columns + 1) * cell_size, row * cell_size));
        }
    });
    plan.taps.resize(needed.size());
    tbb::parallel_for(size_t{0}, needed.size(), [&](size_t i) {
        const auto [a, b, c, d] = corners_of(needed[i]);
        plan.taps[i].emplace(
            std::array<const Kernel*, 4>{&kernels[a], &kernels[b], &kernels[c], &kernels[d]},
            cell_size);
    });
    return plan;
}

}  // namespace rainshot
