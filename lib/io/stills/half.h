#pragma once

#include <cstdint>

namespace rainshot {

/// The bits of the nearest finite half floats, with 0 for NaN. Both rows are padded to whole tiles.
void to_halves(const float* values, int count, uint16_t* halves);

}  // namespace rainshot
