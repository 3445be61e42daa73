#pragma once

#include "io/color/yuv.h"

namespace rainshot {

/// Cuts an animation's opaque frames down to the cells that have changed, so that they can be laid
/// over the frames before. What stays still then costs nothing and does not shimmer.
class ChangedCells {
public:
    /// A cell has changed once any value is more than `tolerance` from how it was last drawn.
    ChangedCells(int width, int height, int tolerance)
        : width_(width), height_(height), tolerance_(tolerance) {}

    /// Makes the other cells of `bgra` transparent. Returns false, and leaves it whole, if it is
    /// the first frame or has alpha of its own.
    bool keep_only_changes(BytePlane& bgra);

private:
    void update_cell(BytePlane& bgra, int left, int top);

    int width_;
    int height_;
    int tolerance_;
    BytePlane drawn_;
};

}  // namespace rainshot
