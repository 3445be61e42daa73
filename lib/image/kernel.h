#pragma once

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

    /// Each pixel counts by how much of it the disc covers.
    static Kernel disc(double radius);
    static Kernel gaussian(double sigma);
};

}  // namespace rainshot
