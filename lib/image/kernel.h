#pragma once

#include <cmath>
#include <functional>
#include <vector>

namespace rainshot {

/// Weights over the pixels within `reach` of a centre. They sum to 1.
struct Kernel {
    int reach = 0;
    std::vector<double> weights{1};

    double at(int x, int y) const {
        const bool inside = x >= -reach && x <= reach;
        return inside ? weights[(y + reach) * (2 * reach + 1) + x + reach] : 0;
    }

    /// `weight(x, y)`, normalised.
    static Kernel of(int reach, const std::function<double(int, int)>& weight);
    static int reach_of(double radius) { return static_cast<int>(std::ceil(radius - 0.5)); }

    /// Each pixel counts by how much of it the disc covers.
    static Kernel disc(double radius);
    static Kernel gaussian(double sigma);
};

}  // namespace rainshot
