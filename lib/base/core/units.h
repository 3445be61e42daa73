#pragma once

#include <concepts>
#include <numbers>
#include <type_traits>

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

/// From 0 to `count` - 1, for a negative index too.
template <std::signed_integral T>
constexpr T wrapped(T index, std::type_identity_t<T> count) {
    return (index % count + count) % count;
}

}  // namespace rainshot
