#pragma once

#include <optional>
#include <vector>

#include "water/simulation/water.h"
#include "water/surface/film_settings.h"

// How much water sheets down the glass, and how fast. A flux is a volume a second for each metre of
// width, and a pull is an acceleration along the pane.
namespace rainshot {

/// Nusselt's law: flux = pull x thickness^3 / (3 x kinematic viscosity).
double film_thickness(double flux, double pull);
/// Long waves travel at three times the water's mean speed.
double film_wave_speed(double flux, double pull);
/// Hartley and Murgatroyd: the flux that closes any dry patch on upright glass.
double closing_flux(double contact_angle);
/// The fraction of the glass that a film covers.
double film_cover(double flux, double receding_angle);

struct FilmSetup {
    FilmSettings film;
    WaterSetup water;
    /// The first frame of a loop, and the frame after its last.
    std::optional<std::array<int, 2>> loop{};
};

/// The flow through time. It follows its keys over a second, so that even a cut does not pop.
class FilmFlow {
public:
    struct State {
        double flux = 0;
        double cover = 0;
        Vec2 pull = Vec2::Zero();
        double impacts = 0;  ///< On each square metre, each second.
        double ripples = 0;
    };

    explicit FilmFlow(const FilmSetup& setup);

    /// Whether the glass never has a film.
    bool absent() const { return sums_.empty(); }
    State at(double time) const;
    /// How far waves have travelled in the `duration` before `time`. Upstream is negative.
    double travel(double time, double duration) const;
    /// The length of a loop.
    std::optional<double> period() const { return period_; }

private:
    enum Term : uint8_t { flux, cover, pull_x, pull_y, impacts, ripples, speed, term_count };
    using Terms = Eigen::Array<double, term_count, 1>;

    static Terms terms_at(const FilmSetup& setup, double frame);
    Terms integral_to(double time) const;

    std::optional<double> period_;
    double start_ = 0;
    double step_ = 0;
    std::vector<Terms> sums_;  ///< The integrals from `start_` to each step.
};

}  // namespace rainshot
