#pragma once

#include <cmath>

// The sRGB curve of IEC 61966-2-1, between linear light and display values. White is 1 in both.
namespace rainshot {

/// Below this much light the curve is a straight line of this slope.
inline constexpr float srgb_toe_end = 0.0031308F;
inline constexpr float srgb_toe_slope = 12.92F;

inline float srgb_encode(float light) {
    if (light <= srgb_toe_end) return light * srgb_toe_slope;
    return static_cast<float>(1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

inline float srgb_decode(float value) {
    if (value <= srgb_toe_end * srgb_toe_slope) return value / srgb_toe_slope;
    return static_cast<float>(std::pow((value + 0.055) / 1.055, 2.4));
}

}  // namespace rainshot
