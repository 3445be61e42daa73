#include "light/render/fast/pattern.h"

#include <algorithm>
#include <numeric>

#include "base/core/units.h"
#include "base/image/image.h"

namespace rainshot {
namespace {

/// The step whose lattice, together with the `others`, keeps its closest points furthest apart.
int best_step(int count, const std::vector<int>& others) {
    int best = 1;
    int best_gap = 0;
    for (int step = 1; step < count; ++step) {
        if (std::gcd(step, count) != 1) continue;
        int gap = count * count;
        for (int i = 1; i < count; ++i) {
            const auto apart = [&](int s) {
                return square(std::min(i * s % count, count - i * s % count));
            };
            int distance = apart(step);
            for (const int other : others) distance += apart(other);
            gap = std::min(gap, distance);
        }
        if (gap <= best_gap) continue;
        best = step;
        best_gap = gap;
    }
    return best;
}

}  // namespace

// A lattice, so that each sample has a row, a column and an instant to itself.
SamplePattern::SamplePattern(int samples) : count(samples), weight(1.0F / samples) {
    const int y_step = best_step(count, {1});
    const int phase_step = best_step(count, {1, y_step});
    for (int i = 0; i < count + tile_size; ++i) {
        const auto place = [&](int step) {
            return (static_cast<float>(i * step % count) + 0.5F) / count;
        };
        x.push_back(place(1));
        y.push_back(place(y_step));
        phase.push_back(place(phase_step));
    }
    if (count != 4) return;
    // No lattice of four is spread out, but the rotated grid is.
    std::ranges::copy(std::array{0.625F, 0.125F, 0.875F, 0.375F}, y.begin());
}

}  // namespace rainshot
