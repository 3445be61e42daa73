#include "io/color/display_transform.h"

#include <algorithm>

namespace rainshot {

RgbRow StraightRows::row(int y, int left, int right) {
    RgbRow row{rgba_.rgb[0]->row(y), rgba_.rgb[1]->row(y), rgba_.rgb[2]->row(y)};
    if (rgba_.alpha == nullptr && !transform_.view) return row;

    for (int c = 0; c < 3; ++c) {
        scratch_[c].resize(rgba_.rgb[c]->stride());
        float* straight = scratch_[c].data();
        std::copy(row[c] + left, row[c] + right, straight + left);
        row[c] = straight;
        if (rgba_.alpha == nullptr) continue;
        const float* alpha = rgba_.alpha->row(y);
        for (int x = left; x < right; ++x) {
            straight[x] = alpha[x] > 0 ? straight[x] / std::min(alpha[x], 1.0F) : 0;
        }
    }
    if (transform_.view) {
        transform_.view({&scratch_[0][left], &scratch_[1][left], &scratch_[2][left]}, right - left);
    }
    return row;
}

}  // namespace rainshot
