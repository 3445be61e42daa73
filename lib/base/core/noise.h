#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "base/core/random.h"

namespace rainshot {

/// 0 below `low`, 1 above `high`, and smooth between.
constexpr double smoothstep(double low, double high, double value) {
    const double t = (value - low) / (high - low);
    if (t <= 0) return 0;
    return t >= 1 ? 1 : t * t * (3 - 2 * t);
}

constexpr double blend(double from, double to, double t) {
    return from + (to - from) * t;
}

/// Smooth noise in -1..1 with features one unit apart. It remembers the last cell that it was in.
class Noise {
public:
    explicit Noise(uint64_t key) : key_(key) {}

    double operator()(double x, double y) {
        const std::array cell{std::floor(x), std::floor(y)};
        if (cell != cell_) {
            cell_ = cell;
            for (int64_t row = 0; row < 2; ++row) {
                const uint64_t key =
                    key_ + (static_cast<int64_t>(cell[1]) + row) * 0x2545f4914f6cdd1dU;
                for (int64_t i = 0; i < 2; ++i)
                    corners_[row][i] = to_unit(mix(key, static_cast<int64_t>(cell[0]) + i));
            }
        }
        const double across = smoothstep(0, 1, x - cell[0]);
        const auto row = [&](int i) {
            return 2 * blend(corners_[i][0], corners_[i][1], across) - 1;
        };
        return blend(row(0), row(1), smoothstep(0, 1, y - cell[1]));
    }

private:
    uint64_t key_;
    std::array<double, 2> cell_{0.5, 0.5};  // None.
    std::array<std::array<double, 2>, 2> corners_{};
};

inline double noise(uint64_t key, double x, double y = 0) {
    return Noise(key)(x, y);
}

}  // namespace rainshot
