#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/core/grid.h"

namespace rainshot {

/// For each cell of a grid, the items whose ranges cover it, in ascending order.
class Bins {
public:
    Bins() = default;
    Bins(int columns, int rows, std::span<const CellRange> ranges)
        : starts_(static_cast<size_t>(columns) * rows + 1) {
        const auto each_cell = [&](const CellRange& range, auto visit) {
            for (int y = range.bottom; y <= range.top; ++y) {
                for (int x = range.left; x <= range.right; ++x) visit(starts_[y * columns + x]);
            }
        };
        for (const CellRange& range : ranges) each_cell(range, [](uint32_t& count) { ++count; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for (size_t item = ranges.size(); item-- > 0;) {
            each_cell(ranges[item], [&](uint32_t& end) { items_[--end] = item; });
        }
    }

    std::span<const uint32_t> operator[](size_t cell) const {
        return {items_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]};
    }

private:
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> items_;
};

}  // namespace rainshot
