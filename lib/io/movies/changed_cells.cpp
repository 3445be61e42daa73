#include "io/movies/changed_cells.h"

#include <algorithm>
#include <cstdlib>

namespace rainshot {
namespace {

constexpr int cell_size = 8;
/// libwebp flattens the colour of its own wholly transparent blocks, and that would bleed into a
/// cell beside one. So the cells' edges run through the middle of those blocks.
constexpr int first_edge = -cell_size / 2;

bool is_opaque(const BytePlane& bgra) {
    for (size_t i = 3; i < bgra.samples.size(); i += 4) {
        if (bgra.samples[i] != 255) return false;
    }
    return true;
}

}  // namespace

bool ChangedCells::keep_only_changes(BytePlane& bgra) {
    if (drawn_.samples.empty() || !is_opaque(bgra)) {
        drawn_ = bgra;
        return false;
    }
    for (int top = first_edge; top < height_; top += cell_size) {
        for (int left = first_edge; left < width_; left += cell_size) update_cell(bgra, left, top);
    }
    return true;
}

void ChangedCells::update_cell(BytePlane& bgra, int left, int top) {
    const int begin = 4 * std::max(left, 0);
    const int end = 4 * std::min(left + cell_size, width_);
    const int bottom = std::min(top + cell_size, height_);
    int change = 0;
    for (int y = std::max(top, 0); y < bottom; ++y) {
        for (int i = begin; i < end; ++i)
            change = std::max(change, std::abs(bgra.row(y)[i] - drawn_.row(y)[i]));
    }
    for (int y = std::max(top, 0); y < bottom; ++y) {
        if (change > tolerance_) {
            std::copy(bgra.row(y) + begin, bgra.row(y) + end, drawn_.row(y) + begin);
        } else {
            for (int i = begin + 3; i < end; i += 4) bgra.row(y)[i] = 0;
        }
    }
}

}  // namespace rainshot
