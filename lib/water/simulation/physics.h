#pragma once

#include "base/core/units.h"

// The laws that rain and drops obey, at 20 C, as pure functions. docs/water.md has the sources.
namespace rainshot::physics {

inline constexpr double density = 998;
inline constexpr double surface_tension = 0.0728;
inline constexpr double viscosity = 1.002e-3;
inline constexpr double gravity = 9.81;

/// The fall-speed fit fails for finer rain, which is modelled as spray instead.
inline constexpr double smallest_raindrop = 0.5_mm;
inline constexpr double fastest_fall = 9.65;
inline constexpr double splash_threshold = 57.7;

double capillary_length();
/// Surface tension reshapes a drop in about this time.
double capillary_time(double radius);

/// Marshall-Palmer: the number of raindrops falls as exp(-slope x diameter).
double size_slope(double rain_rate);
/// Counts the raindrops larger than `smallest_raindrop` in a cubic metre of air.
double raindrop_concentration(double rain_rate);
/// Atlas's fit to terminal velocity.
double fall_speed(double diameter);
/// The depth of water per second that heads for a pane.
double water_flux(double rain_rate, double wind_toward, double tilt);
/// Mundo's K. An impact splashes above `splash_threshold`.
double splash_number(double diameter, double normal_speed);

double cap_volume(double radius, double contact_angle);
double cap_radius(double volume, double contact_angle);
double cap_height(double radius, double contact_angle);

/// Furmidge's law gives the greatest force that contact angle hysteresis can resist.
double pinning_force(double radius, double advancing_angle, double receding_angle);
/// The aerodynamic drag on a drop has the sign of `wind_speed`.
double wind_force(double radius, double contact_angle, double wind_speed);
/// A sliding drop's speed after `time`, by the exact solution of m dU/dt = force - drag U.
double slide_speed(double speed, double net_force, double volume, double radius, double friction,
                   double time);

/// `pull` is the force along the pane over the drop's weight: sin(tilt) in still air.
double sag_slope(double radius, double pull);
/// ElSherbini and Jacobi: an outline's length over its width.
double elongation(double radius, double pull);

/// How fast the square of the radius shrinks, at a fixed contact angle.
double drying_rate(double contact_angle, double humidity);

}  // namespace rainshot::physics
