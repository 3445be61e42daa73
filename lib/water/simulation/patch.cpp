#include "water/simulation/patch.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rainshot {
namespace {

// The middle patch holds the default view, at 4:3 too, with its neighbours' reach to spare.
constexpr double patch_width = 276.0_mm;
constexpr double patch_height = 216.0_mm;
// Water is the same in any view if the patches within this much more than their reach are there.
constexpr double drop_margin = 3.0_mm;
constexpr int series_across = 11;
constexpr int series_down = id_series_count / series_across;

}  // namespace

Box area_of(PatchIndex patch, const Box& glass) {
    const Vec2 size(patch_width, patch_height);
    const Vec2 index(patch.column, patch.row);
    const Vec2 half(0.5, 0.5);
    return {(index - half).cwiseProduct(size).cwiseMax(glass.low),
            (index + half).cwiseProduct(size).cwiseMin(glass.high)};
}

PatchIndex patch_at(const Vec2& point, const Box& glass) {
    // Glass that ends on a seam has no patch beyond it.
    const Vec2 nearest = glass.grown(-0.001_mm).nearest_to(point);
    return {static_cast<int>(std::lround(nearest.x() / patch_width)),
            static_cast<int>(std::lround(nearest.y() / patch_height))};
}

Box patch_neighbourhood(const Box& area) {
    return area.grown(patch_reach + drop_margin);
}

std::vector<PatchIndex> patches_reaching(const Box& area, const Box& glass) {
    const Box near = patch_neighbourhood(area);
    const PatchIndex low = patch_at(near.low, glass);
    const PatchIndex high = patch_at(near.high, glass);
    std::vector<PatchIndex> patches;
    for (int column = low.column; column <= high.column; ++column) {
        for (int row = low.row; row <= high.row; ++row) patches.push_back({column, row});
    }
    return patches;
}

std::vector<PatchIndex> patches_of_running_heroes(const WaterSetup& whole) {
    std::vector<PatchIndex> patches;
    for (const HeroSettings& hero : whole.settings.heroes) {
        if (hero.release_frame)
            patches.push_back(patch_at({hero.position[0], hero.position[1]}, whole.pane));
    }
    return patches;
}

WaterSetup setup_of(PatchIndex patch, const WaterSetup& whole) {
    WaterSetup setup = whole;
    setup.pane = area_of(patch, whole.pane);
    if (setup.pane == whole.pane) return setup;
    setup.patch = patch;
    setup.whole_glass = whole.pane;
    setup.placed.clear();
    for (size_t i = 0; i < whole.placed.size(); ++i) {
        DropRecord row = whole.placed[i];
        if (row.id == 0) row.id = whole.settings.heroes.size() + i + 1;
        if (owns(setup, {row.x, row.y})) setup.placed.push_back(row);
    }
    return setup;
}

bool owns(const WaterSetup& setup, const Vec2& point) {
    return !setup.whole_glass || patch_at(point, *setup.whole_glass) == setup.patch;
}

Box within_seams(const WaterSetup& setup, double margin) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const Box glass = setup.glass();
    Box box = setup.pane.grown(margin);
    for (const int axis : {0, 1}) {
        if (setup.pane.low[axis] == glass.low[axis]) box.low[axis] = -unbounded;
        if (setup.pane.high[axis] == glass.high[axis]) box.high[axis] = unbounded;
    }
    return box;
}

double room_within(const WaterSetup& setup, double margin, const Vec2& point) {
    const Box box = within_seams(setup, margin);
    return (point - box.low).cwiseMin(box.high - point).minCoeff();
}

int id_series_of(PatchIndex patch) {
    return wrapped(patch.column, series_across) + series_across * wrapped(patch.row, series_down);
}

}  // namespace rainshot
