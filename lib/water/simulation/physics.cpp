#include "water/simulation/physics.h"

#include <algorithm>
#include <cmath>

namespace rainshot::physics {
namespace {

constexpr double raindrops_at_zero = 8000 / unit::mm;
constexpr double fall_deficit = 10.3;
constexpr double fall_decay = 0.6 / unit::mm;

}  // namespace

double capillary_length() {
    return std::sqrt(surface_tension / (density * gravity));
}

double capillary_time(double radius) {
    return std::sqrt(density * radius * square(radius) / surface_tension);
}

double size_slope(double rain_rate) {
    return 4.1 / unit::mm * std::pow(rain_rate / unit::mm_per_hour, -0.21);
}

double raindrop_concentration(double rain_rate) {
    if (rain_rate <= 0) return 0;
    const double slope = size_slope(rain_rate);
    return raindrops_at_zero / slope * std::exp(-slope * smallest_raindrop);
}

double fall_speed(double diameter) {
    return fastest_fall - fall_deficit * std::exp(-fall_decay * diameter);
}

double water_flux(double rain_rate, double wind_toward, double tilt) {
    if (rain_rate <= 0) return 0;
    const double slope = size_slope(rain_rate);
    const double water_in_air = pi * raindrops_at_zero / square(square(slope));
    const double mean_fall =
        fastest_fall - fall_deficit * square(square(slope / (slope + fall_decay)));
    return water_in_air * std::max(0.0, wind_toward * std::sin(tilt) + mean_fall * std::cos(tilt));
}

double splash_number(double diameter, double normal_speed) {
    const double weber = density * square(normal_speed) * diameter / surface_tension;
    const double reynolds = density * normal_speed * diameter / viscosity;
    return std::sqrt(weber * std::sqrt(reynolds));
}

double cap_volume(double radius, double contact_angle) {
    const double height = cap_height(radius, contact_angle);
    return pi / 6 * height * (3 * square(radius) + square(height));
}

double cap_radius(double volume, double contact_angle) {
    return std::cbrt(volume / cap_volume(1, contact_angle));
}

double cap_height(double radius, double contact_angle) {
    return radius * std::tan(contact_angle / 2);
}

double pinning_force(double radius, double advancing_angle, double receding_angle) {
    return pi / 2 * surface_tension * radius *
           (std::cos(receding_angle) - std::cos(advancing_angle));
}

double wind_force(double radius, double contact_angle, double wind_speed) {
    constexpr double air_density = 1.2;
    constexpr double drag_coefficient = 0.5;
    const double sine = std::sin(contact_angle);
    const double front = square(radius / sine) * (contact_angle - sine * std::cos(contact_angle));
    return 0.5 * air_density * drag_coefficient * wind_speed * std::abs(wind_speed) * front;
}

double slide_speed(double speed, double net_force, double volume, double radius, double friction,
                   double time) {
    const double drag = friction * 2 * radius * viscosity;
    const double steady = net_force / drag;
    return steady + (speed - steady) * std::exp(-time * drag / (density * volume));
}

double sag_slope(double radius, double pull) {
    return square(radius / capillary_length()) * pull / 4;
}

double elongation(double radius, double pull) {
    return 1 + 0.096 * square(2 * radius / capillary_length()) * pull;
}

double drying_rate(double contact_angle, double humidity) {
    constexpr double vapour_diffusivity = 2.5e-5;
    constexpr double saturated_vapour = 0.0173;
    const double mass_rate_per_radius = pi * vapour_diffusivity * (1 - humidity) *
                                        saturated_vapour * (0.27 * square(contact_angle) + 1.30);
    return 2 * mass_rate_per_radius / (3 * density * cap_volume(1, contact_angle));
}

}  // namespace rainshot::physics
