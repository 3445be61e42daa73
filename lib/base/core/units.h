#pragma once

#include <numbers>

// Inside rainshot everything is in metres, seconds and radians.
namespace rainshot {

inline constexpr double pi = std::numbers::pi;

/// The size of each unit that users see.
namespace unit {
inline constexpr double mm = 1e-3;
inline constexpr double deg = pi / 180;
inline constexpr double microlitre = 1e-9;
inline constexpr double mm_per_hour = mm / 3600;
inline constexpr double percent = 0.01;
}  // namespace unit

constexpr double operator""_mm(long double value) {
    return static_cast<double>(value) * unit::mm;
}
constexpr double operator""_deg(long double value) {
    return static_cast<double>(value) * unit::deg;
}

template <class T>
constexpr T square(T value) {
    return value * value;
}

}  // namespace rainshot
