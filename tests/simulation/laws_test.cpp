#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "simulation/fixtures.h"
#include "water/simulation/glass.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/rainfall.h"
#include "water/simulation/scatter.h"

// Expected values were worked out from the published laws, apart from this code. Unless a test says
// otherwise, its tolerance covers their rounding.
namespace rainshot {
namespace {

using namespace physics;

constexpr double steady_rain = 5 * unit::mm_per_hour;

/// Steady rain in a steady wind, all of it caught by an upright square pane.
WaterSetup plain_setup(double side) {
    WaterSetup setup{.pane = Box::around(Vec2::Zero(), side / 2)};
    setup.settings.rain.rate = steady_rain;
    setup.settings.rain.catch_ratio = 1.0;
    setup.settings.wind = {.toward = 5.0, .across = 0.0, .gusts = 0.0};
    setup.settings.pane.tilt = 90.0_deg;
    return setup;
}

/// The largest drop that stays on even, dry glass in still air.
double critical_volume(double advancing_angle, double receding_angle, double tilt) {
    const double angle = (advancing_angle + receding_angle) / 2;
    const double unit_weight = density * gravity * std::sin(tilt) * cap_volume(1, angle);
    return cap_volume(std::sqrt(pinning_force(1, advancing_angle, receding_angle) / unit_weight),
                      angle);
}

std::vector<Impact> impacts_in(const WaterSetup& setup, int seconds) {
    std::vector<Impact> all;
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
        all.append_range(impacts_during(setup, Weather(setup, tick)));
    }
    return all;
}

std::vector<Drop> starting_drops(const WaterSetup& setup) {
    DropField field(setup.pane);
    scatter_starting_drops(setup, Weather(setup, 0), Exclusion(std::nullopt, 1), field);
    std::vector<Drop> drops;
    field.each([&](DropField::Slot /*slot*/, const DropBody& body) { drops.push_back(body.drop); });
    return drops;
}

/// By chi-square over 8 x 8 cells. With 63 degrees of freedom, 1 in 10,000 falls past each bound.
template <class Item>
void expect_uniform(const std::vector<Item>& items, const Box& area) {
    std::array<double, 64> counts{};
    for (const Item& item : items) {
        const Vec2 place = (item.position - area.low).cwiseQuotient(area.size()) * 8;
        ++counts.at(static_cast<int>(place.y()) * 8 + static_cast<int>(place.x()));
    }
    const double expected = items.size() / 64.0;
    double chi_square = 0;
    for (const double count : counts) chi_square += square(count - expected) / expected;
    EXPECT_GT(chi_square, 29);
    EXPECT_LT(chi_square, 114);
}

TEST(Laws, CapillaryLengthIsThatOfWater) {
    EXPECT_NEAR(capillary_length(), 2.727_mm, 0.001_mm);
}

TEST(Laws, SteadyRainHasMarshallPalmersSlopeAndConcentration) {
    EXPECT_NEAR(size_slope(steady_rain) * unit::mm, 2.924, 0.001);
    EXPECT_NEAR(raindrop_concentration(steady_rain), 634.0, 0.1);
    EXPECT_EQ(raindrop_concentration(0), 0);
}

TEST(Laws, RaindropsFallAsGunnAndKinzerMeasured) {
    for (const auto& [diameter, speed] :
         {std::pair{0.5_mm, 2.06}, {1.0_mm, 4.03}, {2.0_mm, 6.49}, {3.0_mm, 8.06}}) {
        EXPECT_NEAR(fall_speed(diameter), speed, 0.03 * speed);  // The error of Atlas's fit.
    }
}

TEST(Laws, AMillimetreDropSticksAtTwoMetresASecondAndSplashesAtThree) {
    EXPECT_NEAR(splash_number(1.0_mm, 2), 49.5, 0.1);
    EXPECT_NEAR(splash_number(1.0_mm, 3), 82.1, 0.1);
    EXPECT_LT(splash_number(1.0_mm, 2), splash_threshold);
    EXPECT_GT(splash_number(1.0_mm, 3), splash_threshold);
}

TEST(Laws, CapsHaveTheMeasuresOfACutSphere) {
    EXPECT_NEAR(cap_volume(1, 30.0_deg), 0.43097, 1e-5);
    EXPECT_NEAR(cap_volume(1, 45.0_deg), 0.68786, 1e-5);
    EXPECT_NEAR(cap_volume(1, 60.0_deg), 1.00767, 1e-5);
    EXPECT_NEAR(cap_volume(1, 90.0_deg), 2.09440, 1e-5);
    const double radius = cap_radius(10 * unit::microlitre, 60.0_deg);
    EXPECT_NEAR(radius, 2.1490_mm, 1e-4_mm);
    EXPECT_NEAR(cap_height(radius, 60.0_deg), 1.2407_mm, 1e-4_mm);
}

TEST(Laws, DropsLetGoAtFurmidgesVolume) {
    EXPECT_NEAR(critical_volume(70.0_deg, 30.0_deg, pi / 2) / unit::microlitre, 17.08, 0.01);
    EXPECT_NEAR(critical_volume(55.0_deg, 30.0_deg, pi / 2) / unit::microlitre, 7.88, 0.01);
    EXPECT_NEAR(critical_volume(110.0_deg, 90.0_deg, pi / 2) / unit::microlitre, 4.81, 0.01);
}

TEST(Laws, EvenDryGlassHoldsADropUpToTheCriticalVolume) {
    WaterSetup setup = plain_setup(0.1);
    PaneSettings& pane = setup.settings.pane;
    pane.dirt = 0;
    const auto slides = [&](double fraction) {
        const double volume = critical_volume(pane.advancing_angle, pane.receding_angle, pi / 2);
        const Drop drop = spherical_cap(1, Vec2::Zero(), fraction * volume, pane.mean_angle());
        return Weather(setup, 0).drive(drop).norm() > Glass(setup).hold(drop, -Vec2::UnitY(), 0);
    };
    EXPECT_FALSE(slides(0.99));
    EXPECT_TRUE(slides(1.01));
}

TEST(Laws, ARunnerApproachesItsSteadySpeedExponentially) {
    const double volume = 2 * critical_volume(70.0_deg, 30.0_deg, pi / 2);
    const double radius = cap_radius(volume, 50.0_deg);
    const double force = density * gravity * volume - pinning_force(radius, 70.0_deg, 30.0_deg);
    const double steady = slide_speed(0, force, volume, radius, 100, 10);
    EXPECT_NEAR(steady, 175.6_mm, 0.1_mm);
    EXPECT_NEAR(slide_speed(0, force, volume, radius, 100, 0.0484) / steady, 1 - std::exp(-1),
                1e-3);
}

TEST(Laws, GravityTiltsAndLengthensADrop) {
    EXPECT_NEAR(sag_slope(2.0_mm, 1), 0.1345, 1e-4);
    const double radius_at_bond_two = capillary_length() * std::sqrt(0.5);
    EXPECT_NEAR(elongation(radius_at_bond_two, 1), 1.19, 0.005);
}

TEST(Laws, EqualDropsMergeIntoOneOfTwiceTheVolumeBetweenThem) {
    const WaterSetup setup = plain_setup(0.1);
    const Drop a = spherical_cap(1, {-1.0_mm, 0}, cap_volume(1.0_mm, 50.0_deg), 50.0_deg);
    Drop b = spherical_cap(2, {1.0_mm, 0}, a.volume, 50.0_deg);
    b.velocity = {0, -0.1};
    const Drop both = merged(a, b, setup.settings, Weather(setup, 0));
    EXPECT_NEAR(both.radius / a.radius, 1.25992, 1e-5);
    EXPECT_NEAR(both.volume / a.volume, 2, 1e-12);
    EXPECT_NEAR(both.position.norm(), 0, 1e-12);
    EXPECT_NEAR(both.velocity.y(), -0.05, 1e-12);
    EXPECT_EQ(both.key, a.key);
}

TEST(Laws, AMillimetreDropDriesInSeventeenMinutesAtHalfHumidity) {
    const double life = square(1.0_mm) / drying_rate(45.0_deg, 0.5);
    EXPECT_NEAR(life, 1034, 1);
    EXPECT_NEAR(1.5 * density * cap_volume(1.0_mm, 45.0_deg) / life, 9.96e-10, 0.01e-10);
    EXPECT_EQ(drying_rate(45.0_deg, 1), 0);
}

TEST(Packing, EqualDiscsThrownAtRandomJamAtTheKnownCoverage) {
    // Each drop excludes a disc of 1 mm. Only the middle is measured, since edges pack closer.
    const Box pane = Box::around(Vec2::Zero(), 35.0_mm);
    const Box middle = pane.grown(-5.0_mm);
    const double disc = pi * square(1.0_mm);
    DropField field(pane);
    Random random(1);
    Drop drop = spherical_cap(0, Vec2::Zero(), cap_volume(1.0_mm - contact_gap / 2, 1), 1);
    double covered = 0;
    while (++drop.key < 730 * pane.size().prod() / disc) {
        drop.position = point_in(pane, random);
        if (field.first_touching(drop)) continue;
        field.add({.drop = drop});
        if (middle.contains(drop.position)) covered += disc;
    }
    // Three times the scatter of a count of 600 discs in an open window.
    EXPECT_NEAR(covered / middle.size().prod(), 0.541, 0.015);
}

TEST(Packing, RoundDropsThatGrowAndMergeCoverAConstantFraction) {
    WaterSetup setup = plain_setup(30.0_mm);
    setup.settings.drops.irregularity = 0;
    const Weather weather(setup, 0);
    std::vector<Drop> drops;
    Random random(2);
    for (uint64_t key = 1; key <= 12000; ++key) {
        drops.push_back(
            spherical_cap(key, point_in(setup.pane, random), cap_volume(0.03_mm, 1), 1));
    }
    while (drops.size() > 600) {
        DropField field(setup.pane);
        for (Drop drop : drops) {
            drop = spherical_cap(drop.key, drop.position, 1.1 * drop.volume, 1);
            while (const auto other = field.first_touching(drop)) {
                drop = merged(drop, field.take(*other).drop, setup.settings, weather);
                drop = spherical_cap(drop.key, drop.position, drop.volume, 1);
            }
            field.add({.drop = drop});
        }
        drops.clear();
        field.each(
            [&](DropField::Slot /*slot*/, const DropBody& body) { drops.push_back(body.drop); });
    }
    double covered = 0;
    for (const Drop& drop : drops) covered += pi * square(drop.radius + contact_gap / 2);
    // The breath figure's coverage scatters by 0.013 from run to run.
    EXPECT_NEAR(covered / setup.pane.size().prod(), 0.55, 0.03);
}

TEST(Rainfall, HitsComeAtTheWindsRateAnywhereOnThePane) {
    WaterSetup setup = plain_setup(1);
    const std::vector<Impact> impacts = impacts_in(setup, 10);
    EXPECT_NEAR(impacts.size(), 31700, 4 * std::sqrt(31700));  // Four sigma of a Poisson count.
    expect_uniform(impacts, setup.pane);

    setup.settings.rain.catch_ratio = 0.25;
    EXPECT_NEAR(impacts_in(setup, 10).size(), 7925, 4 * std::sqrt(7925));
}

TEST(Rainfall, InStillAirItMissesUprightGlassAndHitsASkylight) {
    WaterSetup setup = plain_setup(1);
    setup.settings.wind.toward = 0.0;
    EXPECT_TRUE(impacts_in(setup, 5).empty());

    setup.settings.pane.tilt = 20.0_deg;
    // Atlas's law, averaged over Marshall-Palmer sizes from 0.5 mm.
    const double mean_fall = 9.65 - 10.3 * std::exp(-0.3) * 2.924 / (2.924 + 0.6);
    const double expected = 5 * 634.0 * mean_fall * std::cos(20.0_deg);
    EXPECT_NEAR(impacts_in(setup, 5).size(), expected, 4 * std::sqrt(expected));
}

TEST(Rainfall, DiametersFollowMarshallPalmer) {
    const std::vector<Impact> impacts = impacts_in(plain_setup(1), 10);
    ASSERT_GT(impacts.size(), 30'000);
    for (const double diameter : {0.4999, 0.6, 1.0, 1.5, 2.5}) {
        const double fraction = std::min(1.0, std::exp(-2.924 * (diameter - 0.5)));
        const double expected = fraction * impacts.size();
        const auto larger = std::ranges::count_if(
            impacts, [&](const Impact& impact) { return impact.diameter > diameter * unit::mm; });
        // Four sigma of a binomial count.
        EXPECT_NEAR(larger, expected, 4 * std::sqrt(expected * (1 - fraction))) << diameter;
    }
}

TEST(Rainfall, ASplatHoldsTheRaindropsVolumeAndOnlyAHardOneThrowsSpecks) {
    WaterSetup setup = plain_setup(1);
    setup.settings.wind.toward = 2.5;
    int splashes = 0;
    for (const Impact& impact : impacts_in(setup, 1)) {
        std::vector<Drop> drops;
        add_splat(impact, setup.settings, Weather(setup, 0), drops);
        double volume = 0;
        for (const Drop& drop : drops) volume += drop.volume;
        ASSERT_NEAR(volume / (pi / 6 * std::pow(impact.diameter, 3)), 1, 1e-12);
        if (drops.size() == 1) continue;
        ASSERT_GT(splash_number(impact.diameter, impact.normal_speed), splash_threshold);
        ++splashes;
    }
    EXPECT_GT(splashes, 0);
}

TEST(Rainfall, ALargeGlancingDropLeavesALongStraightChainAndSkids) {
    const WaterSetup setup = plain_setup(1);
    int chains = 0;
    for (uint64_t key = 0; key < 100; ++key) {
        std::vector<Drop> drops;
        add_splat({key, Vec2::Zero(), 1.6_mm, 4, {0, -6}}, setup.settings, {setup, 0}, drops);
        EXPECT_LT(drops[0].velocity.y(), 0);
        const Capsule line{drops.front().position, drops.back().position};
        const auto in_line = [&](const Drop& drop) {
            return line.distance_from_axis(drop.position) < 1.0_mm;
        };
        if (drops.size() > 8 && (line.to - line.from).norm() > 15.0_mm &&
            std::ranges::all_of(drops, in_line))
            ++chains;
    }
    EXPECT_GT(chains, 50);
}

TEST(Outlines, SmallDropsAreRoundAndLargeOnesAllHangDownwards) {
    const WaterSetup setup = plain_setup(1);
    for (uint64_t key = 0; key < 200; ++key) {
        const auto stretch = [&](double radius) {
            const double volume = cap_volume(radius, setup.settings.pane.mean_angle());
            return landed_drop(key, Vec2::Zero(), volume, setup.settings, {setup, 0})
                .lobes()[0]
                .stretch;
        };
        EXPECT_LT(std::exp(2 * std::abs(stretch(0.3_mm))), 1.1);
        EXPECT_LT(std::abs(std::arg(-stretch(2.0_mm))) / 2, 20.0_deg);
    }
}

TEST(StartingDrops, AreUniformInPlaceAndLogNormalInSize) {
    WaterSetup setup = plain_setup(1);
    setup.settings.drops.large_per_area = 5000;
    setup.settings.drops.large_radius = 0.6_mm;
    setup.settings.drops.micro_per_area = 0;
    const std::vector<Drop> drops = starting_drops(setup);
    ASSERT_EQ(drops.size(), 5000);
    expect_uniform(drops, setup.pane);

    Eigen::ArrayXd logs(drops.size());
    std::ranges::transform(drops, logs.begin(), [&](const Drop& drop) {
        return std::log(cap_radius(drop.volume, setup.settings.pane.mean_angle()) / 0.6_mm);
    });
    const double sigma = std::sqrt(logs.square().mean());
    // Four sigma of a share of 5,000 draws.
    EXPECT_NEAR((logs > 0).count() / 5000.0, 0.5, 0.028);
    EXPECT_NEAR((logs.abs() < sigma).count() / 5000.0, 0.683, 0.026);
}

TEST(StartingDrops, AreScaledAlongEachAxisByItsOwnVariation) {
    for (size_t axis = 0; axis < 3; ++axis) {
        WaterSetup setup = plain_setup(1);
        const auto scale_of = [&](uint64_t key, double variation) {
            setup.settings.drops.variation = {};
            setup.settings.drops.variation.at(axis) = variation;
            // Too small for gravity to stretch.
            const Drop drop = landed_drop(key, Vec2::Zero(), 1e-18, setup.settings, {setup, 0});
            const double wide = std::exp(2 * drop.lobes()[0].stretch.real());
            return Eigen::Array3d(wide, 1 / wide, std::tan(drop.contact_angle / 2));
        };
        Eigen::ArrayXd scales(2000);
        for (int key = 0; key < scales.size(); ++key) {
            const Eigen::Array3d scale = scale_of(key, 0.2) / scale_of(key, 0);
            ASSERT_NEAR(scale[axis == 2 ? 0 : 2], 1, 1e-5) << "another axis changed";
            scales[key] = scale[axis];
        }
        // 2,000 uniform draws leave gaps of 2e-4, and a mean that is good to 0.0026.
        EXPECT_NEAR(scales.minCoeff(), 0.8, 0.003) << axis;
        EXPECT_NEAR(scales.maxCoeff(), 1.2, 0.003) << axis;
        EXPECT_NEAR(scales.mean(), 1, 0.01) << axis;
    }
}

TEST(StartingDrops, NeverOverlapAndAreLeftOutWhenThereIsNoRoom) {
    WaterSetup setup = plain_setup(25.0_mm);
    setup.settings.drops.large_per_area = 20e4;
    setup.settings.drops.large_radius = 2.0_mm;
    setup.settings.drops.micro_per_area = 200e4;
    for (setup.seed = 0; setup.seed < 20; ++setup.seed) {
        const std::vector<Drop> drops = starting_drops(setup);
        EXPECT_GT(drops.size(), 100);
        EXPECT_LT(drops.size(), 220e4 * setup.pane.size().prod());
        // The placement uses `touching`, so that function cannot be the judge of it.
        for (size_t i = 0; i < drops.size(); ++i) {
            for (size_t j = 0; j < i; ++j) ASSERT_FALSE(overlapping(drops[i], drops[j]));
        }
    }
}

}  // namespace
}  // namespace rainshot
