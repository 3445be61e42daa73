#pragma once

namespace rainshot {

/// Indices of refraction (IOR) at 589 nm.
inline constexpr float water_ior = 1.333F;
inline constexpr float glass_ior = 1.52F;

/// Cauchy's formula, with an infrared term, fitted to Daimon and Masumura's water at 20 C.
constexpr double water_ior_at(double nanometres) {
    const double microns2 = nanometres * nanometres * 1e-6;
    return 1.326582 + 0.002773 / microns2 - 0.003508 * microns2;
}

/// For red, green and blue light. A `dispersion` of 1 is real water's.
constexpr float water_ior_of(int channel, double dispersion) {
    const double nanometres = 620 - 80 * channel;
    return water_ior +
           static_cast<float>(dispersion * (water_ior_at(nanometres) - water_ior_at(540)));
}

}  // namespace rainshot
