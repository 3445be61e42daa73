#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/vector.h"

namespace rainshot {

/// A block of cells, both ends included.
struct CellRange {
    int left = 0;
    int bottom = 0;
    int right = -1;
    int top = -1;

    bool operator==(const CellRange&) const = default;
};

/// Square cells over an area. Points beyond the area belong to the nearest cell.
template <class Cell>
class Grid {
public:
    Grid(const Box& area, double cell_size, const Cell& fill = {})
        : origin_(area.low),
          per_length_(1 / cell_size),
          columns_(std::max(1, static_cast<int>(std::ceil(area.size().x() / cell_size)))),
          rows_(std::max(1, static_cast<int>(std::ceil(area.size().y() / cell_size)))),
          cells_(static_cast<size_t>(columns_) * rows_, fill) {}

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Vec2 centre_of(int x, int y) const { return origin_ + Vec2(x + 0.5, y + 0.5) / per_length_; }

    Cell& at(int x, int y) { return cells_[static_cast<size_t>(y) * columns_ + x]; }
    const Cell& at(int x, int y) const { return cells_[static_cast<size_t>(y) * columns_ + x]; }
    const Cell& at(const Vec2& point) const { return at(column_of(point), row_of(point)); }

    /// Between the centres of the four nearest cells.
    double interpolated(const Vec2& point) const {
        const Vec2 last(columns_ - 1, rows_ - 1);
        const Vec2 place =
            ((point - origin_) * per_length_ - Vec2(0.5, 0.5)).cwiseMax(0).cwiseMin(last);
        const int x = static_cast<int>(place.x());
        const int y = static_cast<int>(place.y());
        const auto row = [&](int j) {
            return at(x, j) + (at(std::min(x + 1, columns_ - 1), j) - at(x, j)) * (place.x() - x);
        };
        return row(y) + (row(std::min(y + 1, rows_ - 1)) - row(y)) * (place.y() - y);
    }

    CellRange range_of(const Box& box) const {
        return {column_of(box.low), row_of(box.low), column_of(box.high), row_of(box.high)};
    }
    CellRange everywhere() const { return {0, 0, columns_ - 1, rows_ - 1}; }

    template <class Visit>
    void each(const CellRange& range, Visit visit) {
        for (int y = range.bottom; y <= range.top; ++y) {
            for (int x = range.left; x <= range.right; ++x) visit(at(x, y));
        }
    }
    template <class Visit>
    void each(const CellRange& range, Visit visit) const {
        for (int y = range.bottom; y <= range.top; ++y) {
            for (int x = range.left; x <= range.right; ++x) visit(at(x, y));
        }
    }

    bool operator==(const Grid&) const = default;

private:
    int index(double offset, int count) const {
        return static_cast<int>(std::clamp(offset * per_length_, 0.0, count - 1.0));
    }
    int column_of(const Vec2& point) const { return index(point.x() - origin_.x(), columns_); }
    int row_of(const Vec2& point) const { return index(point.y() - origin_.y(), rows_); }

    Vec2 origin_;
    double per_length_;
    int columns_;
    int rows_;
    std::vector<Cell> cells_;
};

/// A greyscale picture laid on the pane, 0..1.
using Matte = Grid<float>;

}  // namespace rainshot
