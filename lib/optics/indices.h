#pragma once

namespace rainshot {

/// Refractive indices at 589 nm.
inline constexpr float water_index = 1.333F;
inline constexpr float glass_index = 1.52F;

}  // namespace rainshot
