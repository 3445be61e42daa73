#include "base/image/kernel.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/units.h"

namespace rainshot {
namespace {

/// `column(x, falls)` adds to the falls of rows -reach to reach + 1, and returns its weight.
template <class Column>
Kernel by_columns(int reach, Column column) {
    Kernel kernel{.reach = reach, .changes = {}};
    kernel.changes.reserve(12 * reach + 4);
    std::vector<double> falls(2 * reach + 2);
    double total = 0;
    for (int x = -reach; x <= reach; ++x) {
        total += column(x, &falls[reach]);
        for (int y = -reach; y <= reach + 1; ++y) {
            if (falls[y + reach] != 0)
                kernel.changes.push_back({x, y, std::exchange(falls[y + reach], 0)});
        }
    }
    for (Kernel::Change& change : kernel.changes) change.fall *= 1 / total;
    return kernel;
}

}  // namespace

Kernel Kernel::of(int reach, const std::function<double(int, int)>& weight) {
    return by_columns(reach, [&](int x, double* falls) {
        double total = 0;
        for (int y = -reach; y <= reach; ++y) {
            const double value = weight(x, y);
            falls[y] -= value;
            falls[y + 1] += value;
            total += value;
        }
        return total;
    });
}

Kernel Kernel::of_shape(double radius, int slices, const std::function<Chord(double)>& chord) {
    if (radius <= 0.5) return {};
    const int reach = reach_of(radius);
    return by_columns(reach, [&](int x, double* falls) {
        const auto add_edge = [&](double place, double sign) {
            const double from_top = place + reach + 0.5;
            const int row = std::clamp(static_cast<int>(from_top) - reach, -reach, reach);
            const double share = place + 0.5 - row;
            falls[row] += sign * (1 - share);
            falls[row + 1] += sign * share;
        };
        double total = 0;
        for (int i = 0; i < slices; ++i) {
            const auto [low, high] = chord(x + (i + 0.5) / slices - 0.5);
            if (high <= low) continue;
            add_edge(low, -1);
            add_edge(high, 1);
            total += high - low;
        }
        return total;
    });
}

Kernel Kernel::disc(double radius) {
    return of_shape(radius, 16, [&](double x) {
        const double half = std::sqrt(std::max(0.0, square(radius) - square(x)));
        return Chord{-half, half};
    });
}

Kernel Kernel::gaussian(double sigma) {
    return of(static_cast<int>(std::ceil(4 * sigma)),
              [&](int x, int y) { return std::exp(-(x * x + y * y) / (2 * square(sigma))); });
}

KernelGrid::KernelGrid(int width, int height, const std::function<Kernel(int, int)>& kernel_at)
    : columns(cells_over(width) + 1),
      corners(static_cast<size_t>(columns) * (cells_over(height) + 1)) {
    tbb::parallel_for(0, static_cast<int>(corners.size()), [&](int i) {
        const int row = i / columns;
        corners[i] = kernel_at(i % columns * cell_size, row * cell_size);
    });
}

}  // namespace rainshot
