#pragma once

#include <cstdint>

namespace rainshot {

/// Roberts' R2 sequence in 32-bit fixed point: the step in a dither's phase from pixel to pixel.
inline constexpr uint32_t dither_step_x = 0xc13fa9a9;
inline constexpr uint32_t dither_step_y = 0x91e10da5;

}  // namespace rainshot
