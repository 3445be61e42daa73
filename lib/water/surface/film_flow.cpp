#include "water/surface/film_flow.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/simulation/physics.h"
#include "water/simulation/weather.h"

namespace rainshot {
namespace {

constexpr double kinematic_viscosity = physics::viscosity / physics::density;

/// The pull that moves as much of a usual film as the wind's shear does.
double wind_pull(double wind_speed) {
    constexpr double stress_per_square_speed = 0.006;
    constexpr double usual_thickness = 0.15_mm;
    return 1.5 * stress_per_square_speed * wind_speed * std::abs(wind_speed) /
           (physics::density * usual_thickness);
}

}  // namespace

double film_thickness(double flux, double pull) {
    return std::cbrt(3 * kinematic_viscosity * flux / pull);
}

double film_wave_speed(double flux, double pull) {
    return pull * square(film_thickness(flux, pull)) / kinematic_viscosity;
}

double closing_flux(double contact_angle) {
    using namespace physics;
    return 1.69 * std::pow(viscosity * density / gravity, 0.2) *
           std::pow(surface_tension * (1 - std::cos(contact_angle)), 0.6) / density;
}

double film_cover(double flux, double receding_angle) {
    // Holes open at a speed that goes as the cube of the angle. On well-wetted glass that is so
    // slow that far less water keeps a film.
    const double lingering = 1 + 15 * (1 - smoothstep(6.0_deg, 20.0_deg, receding_angle));
    constexpr double least_share = 0.08;
    const double share = std::max(lingering * flux / closing_flux(receding_angle), least_share);
    return smoothstep(std::log(least_share), 0, std::log(share));
}

FilmFlow::Terms FilmFlow::terms_at(const FilmSetup& setup, double frame) {
    const WaterSettings& water = setup.water.settings;
    const double tilt = water.pane.tilt.at(frame);
    const double rate = water.rain.rate.at(frame);
    const double toward = water.wind.toward.at(frame);
    const double caught = water.rain.catch_ratio.at(frame);
    const Vec2 pull(wind_pull(water.wind.across.at(frame)), -physics::gravity * std::sin(tilt));
    Terms terms;
    terms[flux] = setup.film.feed.at(frame) +
                  caught * physics::water_flux(rate, toward, tilt) * water.pane.glass_above;
    terms[cover] =
        film_cover(terms[flux] * setup.film.sheeting.at(frame), water.pane.receding_angle);
    terms[pull_x] = pull.x();
    terms[pull_y] = pull.y();
    terms[impacts] = caught * physics::raindrop_concentration(rate) *
                     (toward * std::sin(tilt) + physics::fall_speed(1.0_mm) * std::cos(tilt));
    terms[ripples] = setup.film.ripples.at(frame);
    // A few narrow tongues are mostly rim, which holds their waves back.
    terms[speed] = film_wave_speed(terms[flux] / std::max(terms[cover], 0.3), pull.norm());
    // A vehicle's airflow slows the waves and then drives them back, along lanes that stay put.
    // Turning the lanes with it would spin the whole pattern as the two pulls cancel.
    const double airflow = wind_pull(airflow_share * water.vehicle.speed.at(frame));
    constexpr double fastest_climb = 3;
    terms[speed] *= std::max(1 - airflow / pull.norm(), -fastest_climb);
    return terms;
}

FilmFlow::FilmFlow(const FilmSetup& setup) {
    const WaterSettings& water = setup.water.settings;
    if (water.drops.frozen) return;
    const RainClock& clock = setup.water.clock;
    auto [first, last] =
        changing_frames({&setup.film.feed, &setup.film.sheeting, &setup.film.ripples,
                         &water.rain.rate, &water.rain.catch_ratio, &water.wind.toward,
                         &water.wind.across, &water.pane.tilt, &water.vehicle.speed});
    constexpr double most_steps = 20000;
    double stride = std::max(1.0, (last - first) / most_steps);
    // The first and last steps lie beyond the keys, and so hold for ever.
    first -= stride;
    last += 2 * stride;
    if (setup.loop) {
        first = (*setup.loop)[0];
        last = (*setup.loop)[1];
        period_ = clock.time_of(last) - clock.time_of(first);
    }
    const int steps = static_cast<int>(std::clamp(std::round(last - first), 1.0, most_steps + 3));
    stride = (last - first) / steps;
    start_ = clock.time_of(first);
    step_ = clock.time_of(first + stride) - start_;
    sums_.emplace_back(Terms::Zero());
    for (int i = 0; i < steps; ++i) {
        const Terms sum = sums_.back() + step_ * terms_at(setup, first + i * stride);
        sums_.push_back(sum);
    }
    if (sums_.back()[cover] == 0) sums_.clear();
}

FilmFlow::Terms FilmFlow::integral_to(double time) const {
    const double turns = period_ ? std::floor((time - start_) / *period_) : 0;
    const double place = (time - start_ - turns * period_.value_or(0)) / step_;
    const double step = std::clamp(std::floor(place), 0.0, static_cast<double>(sums_.size() - 2));
    const Terms* sum = &sums_[static_cast<size_t>(step)];
    return turns * sums_.back() + sum[0] + (sum[1] - sum[0]) * (place - step);
}

FilmFlow::State FilmFlow::at(double time) const {
    if (absent()) return {};
    const Terms mean = integral_to(time) - integral_to(time - 1);
    return {mean[flux], mean[cover], {mean[pull_x], mean[pull_y]}, mean[impacts], mean[ripples]};
}

double FilmFlow::travel(double time, double duration) const {
    return integral_to(time)[speed] - integral_to(time - duration)[speed];
}

}  // namespace rainshot
