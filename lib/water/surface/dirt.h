#pragma once

#include <vector>

#include "base/core/vector.h"

namespace rainshot {

/// How far the dirt on the glass holds a contact line back or lets it on, with a mean of 0 and a
/// deviation of 1. It repeats, and the table holds more than one period so that no lookup wraps.
struct DirtMap {
    static constexpr int period = 512;
    static constexpr int size = period + 256;
    static constexpr float cell = 0.1e-3F;

    std::vector<float> values;

    static const DirtMap& get();
    /// Fills `nodes`, row after row, with a lattice of points that are `spacing` apart.
    void sample(const Vec2f& first, float spacing, int columns, int rows, float* nodes) const;
};

}  // namespace rainshot
