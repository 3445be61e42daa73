#include "io/color/layer.h"

#include <algorithm>

namespace rainshot {

RgbRow LayerRows::row(int y, int left, int right) {
    RgbRow row{layer_.rgb[0]->row(y), layer_.rgb[1]->row(y), layer_.rgb[2]->row(y)};
    if (layer_.alpha == nullptr && !look_.view) return row;

    for (int c = 0; c < 3; ++c) {
        scratch_[c].resize(layer_.rgb[c]->stride());
        float* straight = scratch_[c].data();
        std::copy(row[c] + left, row[c] + right, straight + left);
        row[c] = straight;
        if (layer_.alpha == nullptr) continue;
        const float* alpha = layer_.alpha->row(y);
        for (int x = left; x < right; ++x) {
            straight[x] = alpha[x] > 0 ? straight[x] / std::min(alpha[x], 1.0F) : 0;
        }
    }
    if (look_.view) {
        look_.view({&scratch_[0][left], &scratch_[1][left], &scratch_[2][left]}, right - left);
    }
    return row;
}

}  // namespace rainshot
