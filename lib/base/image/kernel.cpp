#include "base/image/kernel.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/units.h"

namespace rainshot {
namespace {

/// `column(x, falls)` adds to the falls of rows -half_width to half_width + 1, and returns its
/// weight.
template <class Column>
Kernel by_columns(int half_width, Column column) {
    Kernel kernel{.half_width = half_width, .changes = {}};
    kernel.changes.reserve(12 * half_width + 4);
    std::vector<double> falls(2 * half_width + 2);
    double total = 0;
    for (int x = -half_width; x <= half_width; ++x) {
        total += column(x, &falls[half_width]);
        for (int y = -half_width; y <= half_width + 1; ++y) {
            if (falls[y + half_width] != 0)
                kernel.changes.push_back({x, y, std::exchange(falls[y + half_width], 0)});
        }
    }
    for (Kernel::Change& change : kernel.changes) change.fall *= 1 / total;
    return kernel;
}

}  // namespace

Kernel Kernel::of(int half_width, const std::function<double(int, int)>& weight) {
    return by_columns(half_width, [&](int x, double* falls) {
        double total = 0;
        for (int y = -half_width; y <= half_width; ++y) {
            const double value = weight(x, y);
            falls[y] -= value;
            falls[y + 1] += value;
            total += value;
        }
        return total;
    });
}

Kernel Kernel::of_shapes(double radius, int slices, const std::vector<double>& weights,
                         const std::function<Chord(size_t, double)>& chord) {
    if (radius <= 0.5) return {};
    const int half_width = half_width_of(radius);
    return by_columns(half_width, [&](int x, double* falls) {
        const auto add_edge = [&](double place, double sign) {
            const double from_top = place + half_width + 0.5;
            const int row =
                std::clamp(static_cast<int>(from_top) - half_width, -half_width, half_width);
            const double t = place + 0.5 - row;
            falls[row] += sign * (1 - t);
            falls[row + 1] += sign * t;
        };
        double total = 0;
        for (int i = 0; i < slices; ++i) {
            for (size_t shape = 0; shape < weights.size(); ++shape) {
                const auto [low, high] = chord(shape, x + (i + 0.5) / slices - 0.5);
                if (high <= low) continue;
                add_edge(low, -weights[shape]);
                add_edge(high, weights[shape]);
                total += weights[shape] * (high - low);
            }
        }
        return total;
    });
}

Kernel Kernel::blend(const Kernel& a, const Kernel& b, double t) {
    return by_columns(std::max(a.half_width, b.half_width), [&](int x, double* falls) {
        for (const auto& [kernel, weight] : {std::pair{&a, 1 - t}, {&b, t}}) {
            for (const Change& change : kernel->changes)
                falls[change.y] += change.x == x ? weight * change.fall : 0;
        }
        // Both sum to 1 already.
        return x == 0 ? 1.0 : 0.0;
    });
}

Kernel Kernel::disc(double radius) {
    return of_shapes(radius, 16, {1}, [&](size_t /*shape*/, double x) {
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
