#pragma once

#include <cmath>
#include <cstdint>

#include "core/random.h"

namespace rainshot {

/// 0 below `low`, 1 above `high`, and smooth between.
constexpr double smoothstep(double low, double high, double value) {
    const double t = (value - low) / (high - low);
    if (t <= 0) return 0;
    return t >= 1 ? 1 : t * t * (3 - 2 * t);
}

constexpr double blend(double from, double to, double share) {
    return from + (to - from) * share;
}

/// Smooth noise in -1..1 with features one unit apart.
inline double noise(uint64_t key, double x) {
    const double cell = std::floor(x);
    const auto corner = [&](int64_t i) {
        return to_unit(mix(key, static_cast<int64_t>(cell) + i));
    };
    return 2 * blend(corner(0), corner(1), smoothstep(0, 1, x - cell)) - 1;
}

inline double noise(uint64_t key, double x, double y) {
    const double cell = std::floor(y);
    const auto row = [&](int64_t i) {
        return noise(key + (static_cast<int64_t>(cell) + i) * 0x2545f4914f6cdd1dU, x);
    };
    return blend(row(0), row(1), smoothstep(0, 1, y - cell));
}

}  // namespace rainshot
