#include "image/kernel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/units.h"

namespace rainshot {

Kernel Kernel::of(int reach, const std::function<double(int, int)>& weight) {
    Kernel kernel{.reach = reach, .weights = {}};
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) kernel.weights.push_back(weight(x, y));
    }
    const double total = std::accumulate(kernel.weights.begin(), kernel.weights.end(), 0.0);
    for (double& value : kernel.weights) value /= total;
    return kernel;
}

Kernel Kernel::disc(double radius) {
    if (radius <= 0.5) return {};
    return of(reach_of(radius), [&](int x, int y) {
        constexpr int slices = 8;
        double covered = 0;
        for (int i = 0; i < slices; ++i) {
            const double across = std::min(std::abs(x), std::abs(y)) + (i + 0.5) / slices - 0.5;
            const double along = std::max(std::abs(x), std::abs(y));
            const double chord = std::sqrt(std::max(0.0, square(radius) - square(across)));
            covered += std::max(0.0, std::min(chord, along + 0.5) - std::max(-chord, along - 0.5));
        }
        return covered;
    });
}

Kernel Kernel::gaussian(double sigma) {
    return of(static_cast<int>(std::ceil(4 * sigma)),
              [&](int x, int y) { return std::exp(-(x * x + y * y) / (2 * square(sigma))); });
}

}  // namespace rainshot
