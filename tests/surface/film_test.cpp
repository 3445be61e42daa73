#include "water/surface/film.h"

#include <gtest/gtest.h>

#include <cmath>

#include "support/waters.h"
#include "water/simulation/physics.h"
#include "water/surface/film_pattern.h"
#include "water/surface/one_lane.h"

namespace rainshot {
namespace {

constexpr double millilitre = 1e-6;
const Box view = Box::around(Vec2::Zero(), 40.0_mm);

/// In still air, with no rain.
FilmSetup fed(const Curve& feed, double sheeting = 1) {
    FilmSetup setup{.film = {.feed = feed, .sheeting = sheeting},
                    .water = {.pane = Box::around(Vec2::Zero(), 10.0)}};
    setup.water.settings.rain.rate = 0.0;
    setup.water.settings.wind.across = 0.0;
    return setup;
}

/// About every millimetre over `area`. Dry glass has 0.
Eigen::ArrayXXd heights(const FilmSetup& setup, double frame, const Box& area = view,
                        double margin = 0) {
    Surface surface;
    Film(setup).add_to(surface, frame, 0, area.grown(margin));
    constexpr double step = 0.97_mm;
    Eigen::ArrayXXd result = Eigen::ArrayXXd::Zero(std::lround(area.size().x() / step),
                                                   std::lround(area.size().y() / step));
    for (const Primitive& window : surface.primitives) {
        for (int y = 0; y < result.cols(); ++y) {
            for (int x = 0; x < result.rows(); ++x) {
                const Vec2 place = area.low + Vec2(x, y) * step;
                if (!window.bounds.contains(place)) continue;
                const One zero = splat<One>(0);
                const Field<One> field =
                    field_of(window, {splat<One>(place.x()), splat<One>(place.y()), zero}, zero);
                // Straight up, the field is a parabola.
                const Field<One> upright{
                    field.depth, {zero, zero, field.gradient.z}, field.falloff};
                if (hn::GetLane(field.depth) > 0)
                    result(x, y) = hn::GetLane(step_to_surface(upright, {zero, zero, zero + 1}));
            }
        }
    }
    return result;
}

double change(const FilmSetup& setup, double from, double to) {
    return (heights(setup, to) - heights(setup, from)).abs().mean();
}

TEST(FilmLaws, MatchTheirClosedForms) {
    EXPECT_NEAR(film_thickness(0.003 / physics::density, physics::gravity), 0.097_mm, 0.001_mm);
    EXPECT_NEAR(film_wave_speed(3 * millilitre, physics::gravity), 3 * 3e-6 / 0.0973_mm, 0.0005);
    EXPECT_NEAR(closing_flux(10.0_deg) * physics::density, 0.018, 0.0005);
    EXPECT_NEAR(closing_flux(38.0_deg) * physics::density, 0.088, 0.001);
    EXPECT_EQ(film_cover(closing_flux(38.0_deg), 38.0_deg), 1);
}

TEST(Film, RainAloneSheetsOnlyOnWellWettedGlass) {
    FilmSetup setup{.water = {.pane = view}};
    setup.water.settings.rain.rate = 50 * unit::mm_per_hour;
    EXPECT_TRUE(FilmFlow(setup).absent());
    setup.water.settings.rain.rate = 5 * unit::mm_per_hour;
    setup.water.settings.pane.receding_angle = 6.0_deg;
    EXPECT_GT(FilmFlow(setup).at(0).cover, 0.3);
    setup.film.sheeting = 0.0;
    EXPECT_TRUE(FilmFlow(setup).absent());
}

TEST(Film, CoversItsShareAndCarriesItsFeedThroughALevelLine) {
    const Box strip{{0, 0}, {2.5, 8.0_mm}};
    for (const auto& [sheeting, ripples] :
         {std::pair{2.0, 1.0}, {3.0, 1.0}, {5.0, 1.0}, {20.0, 0.0}, {20.0, 1.0}, {20.0, 2.0}}) {
        FilmSetup setup = fed(8 * millilitre, sheeting);
        setup.film.ripples = ripples;
        constexpr int seeds = 8;
        double cubes = 0;
        double wet = 0;
        for (setup.water.seed = 0; setup.water.seed < seeds; ++setup.water.seed) {
            const Eigen::ArrayXXd height = heights(setup, 40, strip);
            cubes += height.cube().mean() / seeds;
            wet += (height > 0).cast<double>().mean() / seeds;
        }
        const double flux = physics::density * physics::gravity * cubes / (3 * physics::viscosity);
        EXPECT_NEAR(flux / (8 * millilitre), 1, 0.1) << sheeting << " " << ripples;
        EXPECT_NEAR(wet, FilmFlow(setup).at(0).cover, 0.05) << sheeting;
    }
}

TEST(Film, ItsWavesTravelDownwindAndDownhillAtNusseltsSpeed) {
    FilmSetup setup = fed(5 * millilitre, 50);
    const auto fronts = [&](double time) {
        return FilmPattern(FilmFlow(setup), 1, time, 0, view).waves;
    };
    const std::vector<FilmWave> later = fronts(1.01);
    int followed = 0;
    for (const FilmWave& wave : fronts(1)) {
        const auto same = std::ranges::find(later, wave.half_width, &FilmWave::half_width);
        if (same == later.end()) continue;
        ++followed;
        EXPECT_NEAR((same->front - wave.front).y() * unit::mm / 0.01,
                    film_wave_speed(5 * millilitre, physics::gravity), 1e-4);
        EXPECT_LT(same->bounds.low.y(), wave.bounds.low.y());
    }
    EXPECT_GT(followed, 20);
    setup.water.settings.wind.across = 14.0;
    EXPECT_GT(FilmPattern(FilmFlow(setup), 1, 0, 0, view).downstream.x(), 0.6);
}

TEST(Film, IsTheSameInAnyView) {
    FilmSetup setup = fed(30 * millilitre);
    setup.water.settings.rain.rate = 20 * unit::mm_per_hour;
    setup.water.settings.wind.across = 9.0;
    const Eigen::ArrayXXd alone = heights(setup, 30);
    EXPECT_GT(alone.maxCoeff(), 0.1_mm);
    EXPECT_TRUE((alone == heights(setup, 30, view, 70.0_mm)).all());
}

TEST(Film, LoopsWithoutASeam) {
    FilmSetup setup = fed(Curve({{1, 25 * millilitre}, {60, 40 * millilitre}}));
    setup.water.settings.rain.rate = 20 * unit::mm_per_hour;
    setup.loop = {1, 97};
    EXPECT_GT(change(setup, 1, 2), 0.005_mm);
    EXPECT_LT(change(setup, 1, 97), 1e-5_mm);
    EXPECT_LT(change(setup, 96.99, 1), 2 * change(setup, 1, 1.01));
}

TEST(Film, ACutInItsFeedMakesNothingJump) {
    const FilmSetup setup =
        fed(Curve({{1, 25 * millilitre, Ease::hold}, {5000, 60 * millilitre, Ease::hold}}));
    const double usual = change(setup, 4990, 4990.02);
    for (const double frame : {4999.0, 5000.0, 5001.0, 5024.0})
        EXPECT_LT(change(setup, frame - 0.01, frame + 0.01), 3 * usual) << frame;
    EXPECT_GT(heights(setup, 5030).mean(), 1.2 * heights(setup, 4999).mean());
}

TEST(Film, KeepsOffTheBlackOfAMatteAndWithinTheGlass) {
    FilmSetup setup = fed(100 * millilitre);
    Matte matte(view, 1.0_mm, 1);
    matte.each({0, 0, 39, 79}, [](float& cell) { cell = 0; });
    setup.water.density = MovingMatte{[&](int) { return matte; }};
    setup.water.pane.high.y() = 20.0_mm;
    const Eigen::ArrayXXd height = heights(setup, 1);
    EXPECT_EQ(height.topRows(41).maxCoeff(), 0);
    EXPECT_EQ(height.rightCols(20).maxCoeff(), 0);
    EXPECT_GT(height.bottomLeftCorner(38, 58).minCoeff(), 0);
}

TEST(Film, ABladeTakesItAndRainBringsItBack) {
    FilmSetup setup = fed(100 * millilitre);
    const Eigen::ArrayXXd whole = heights(setup, 10);
    const WiperSettings blade{
        .pivot = {0, -0.3}, .park = 0, .sweep = pi, .rate = 0.5, .interval = 20.0};
    setup.water.wipers.emplace_back(blade, VehicleSettings(), setup.water.clock, std::nullopt);
    // It comes from the right, and stands upright in the middle after half a second.
    EXPECT_TRUE((heights(setup, 10) == whole).all());
    const Eigen::ArrayXXd halfway = heights(setup, 13);
    EXPECT_GT(halfway.topRows(36).minCoeff(), 0);
    EXPECT_EQ(halfway.bottomRows(36).maxCoeff(), 0);
    EXPECT_EQ(heights(setup, 48).maxCoeff(), 0);
    EXPECT_GT(heights(setup, 200).minCoeff(), 0);
}

TEST(Film, AVehiclesAirflowDrivesItsWavesUpWithoutAJump) {
    FilmSetup setup = fed(100 * millilitre);
    setup.water.settings.vehicle.speed = Curve({{24, 0}, {120, 35}});
    EXPECT_GT(FilmFlow(setup).travel(1, 0.1), 0);
    EXPECT_LT(FilmFlow(setup).travel(7, 0.1), 0);
    const double usual = change(setup, 10, 10.02);
    for (int frame = 60; frame < 130; frame += 5)
        EXPECT_LT(change(setup, frame, frame + 0.02), 2 * usual) << frame;
    for (const double frame : {90.0, 150.0})
        EXPECT_TRUE((heights(setup, frame) == heights(setup, frame, view, 70.0_mm)).all()) << frame;
}

TEST(Film, DropsShrinkAwayAsItCoversThemButAHeroStays) {
    Film film(fed(Curve({{1, 0}, {960, 100 * millilitre}})));
    double last = 1.0_mm;
    for (int frame = 1; frame <= 960; ++frame) {
        Water water{.drops = {cap_at(1, {0, 0}, 1.0_mm), cap_at(highest_id, {0, 0}, 1.0_mm)}};
        film.absorb(frame, water);
        ASSERT_NEAR(water.drops.at(0).radius, 1.0_mm, 1e-9);
        const double radius = water.drops.size() == 2 ? water.drops[1].radius : 0;
        EXPECT_NEAR(radius, last, 0.25_mm) << frame;
        last = radius;
    }
    EXPECT_EQ(last, 0);
}

}  // namespace
}  // namespace rainshot
