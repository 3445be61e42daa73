#include "water/simulation/simulation.h"

#include <cmath>
#include <map>

#include "simulation/fixtures.h"

namespace rainshot {
namespace {

class EveryPreset : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(Rain, EveryPreset, testing::ValuesIn(preset_names),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(EveryPreset, KeepsDropsApartAndAccountsForAllWater) {
    for (uint64_t seed = 1; seed <= 8; ++seed) {
        Simulation simulation(small_pane(seed, GetParam()));
        for (int frame = 0; frame < 24; ++frame) {
            ASSERT_TRUE(all_separate(water_at(simulation, frame / 6.0))) << "seed " << seed;
        }
        const auto [landed, from_upstream, from_wipers, present, run_off, evaporated, wiped] =
            simulation.budget();
        EXPECT_GT(present, 0);
        // Rounding, over some 1e5 sums of doubles.
        EXPECT_NEAR((present + run_off + evaporated) / (landed + from_upstream), 1, 1e-10)
            << "seed " << seed;
    }
}

TEST_P(EveryPreset, KeepsDropsApartBetweenTicks) {
    for (uint64_t seed = 1; seed <= 3; ++seed) {
        Simulation simulation(small_pane(seed, GetParam()));
        for (int frame = 0; frame < 100; ++frame) {
            ASSERT_TRUE(all_separate(water_at(simulation, frame / 25.0))) << "seed " << seed;
        }
    }
}

TEST(Simulation, KeepsACrowdOfRunnersApartBetweenTicks) {
    WaterSetup setup = small_pane(1);
    setup.settings.wind.across = -25.0;
    setup.settings.rain.runners = 10.0;
    setup.settings.rain.pre_roll = 1;
    setup.settings.drops.stream_life = 0.05;
    Simulation simulation(setup);
    ptrdiff_t most_runners = 0;
    // Just after a tick, runners are shown furthest from where the simulation has them.
    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
        const Water water = water_at(simulation, (tick + 0.05) * tick_length);
        ASSERT_TRUE(all_separate(water));
        most_runners = std::max(most_runners, std::ranges::count_if(water.drops, running));
    }
    EXPECT_GE(most_runners, 10);
}

TEST(Simulation, StartsWithoutTrailsWhenThereIsNoPreRoll) {
    WaterSetup setup = small_pane(1, "downpour");
    setup.settings.rain.pre_roll = 0;
    setup.settings.drops.large_radius = 2.5_mm;
    Simulation simulation(setup);
    EXPECT_TRUE(water_at(simulation, 0).tracks.empty());
    EXPECT_FALSE(water_at(simulation, 1).tracks.empty());
}

TEST(Simulation, AStreamVariesInWidthLogNormally) {
    WaterSetup setup = small_pane(1);
    setup.pane = Box::around(Vec2::Zero(), 90.0_mm);
    setup.track_memory = 30;
    Simulation simulation(setup);
    std::map<uint32_t, std::vector<double>> streams;
    for (const Track& track : water_at(simulation, 0).tracks)
        streams[track.id].push_back(std::log(track.to.stream_radius));
    std::vector<double> sigmas;
    for (auto& [id, logs] : streams) {
        const Eigen::Map<Eigen::ArrayXd> all(logs.data(), std::ssize(logs));
        if (all.size() > 60) sigmas.push_back(std::sqrt((all - all.mean()).square().mean()));
    }
    ASSERT_GT(sigmas.size(), 5);
    std::ranges::sort(sigmas);
    EXPECT_NEAR(sigmas[sigmas.size() / 2], 0.4, 0.08);
}

TEST(Simulation, RainThatLandsOnALiveStreamJoinsIt) {
    WaterSetup setup = small_pane(1, "downpour");
    setup.settings.rain.runners = 0.0;
    setup.settings.rain.spray = 20.0;
    setup.settings.rain.pre_roll = 0;
    setup.settings.drops.stream_life = 20.0;
    setup.settings.heroes = {{.position = {0, 28.0_mm}, .release_frame = 1}};
    Simulation simulation(setup);
    const Water water = water_at(simulation, 3);
    int stretches = 0;
    int drops_on_it = 0;
    for (const Track& track : water.tracks) {
        if (track.id != 1) continue;
        ++stretches;
        const Capsule stream{track.from.centre, track.to.centre};
        drops_on_it += static_cast<int>(std::ranges::count_if(water.drops, [&](const Drop& drop) {
            return stream.distance_from_axis(drop.position) < 0.5 * track.to.stream_radius;
        }));
    }
    EXPECT_GT(stretches, 20);
    // Some thirty specks land there. A drop beside it can still be drawn over it by a merge.
    EXPECT_LE(drops_on_it, 2);
}

TEST(SlowMotion, ShowsAMergeTakingItsTimeAndMovesNoWater) {
    WaterSetup setup = small_pane(1);
    setup.settings.rain.rate = 0.0;
    setup.placed = {{-1.45_mm, 0, 1.5_mm, 0.8}, {1.45_mm, 0, 1.5_mm, 0.8}};
    setup.settings.pane.tilt = 5.0_deg;
    Simulation ordinary(setup);
    setup.clock.rate = {1000, 1};
    Simulation slow(setup);
    double last_gap = 3.0_mm;
    for (const double time : {-0.004, 0.0, 0.004, 0.008}) {
        const Drop drop = water_at(slow, time).drops.at(0);
        const double gap = (drop.lobes()[0].offset - drop.lobes()[1].offset).norm();
        EXPECT_LT(gap, last_gap) << time;
        EXPECT_EQ(drop.position, water_at(ordinary, time).drops.at(0).position);
        last_gap = gap;
    }
    EXPECT_EQ(fingerprints(water_at(slow, 0.02)), fingerprints(water_at(ordinary, 0.02)));
}

TEST(Simulation, DependsOnTheSeedAndTheTimeAlone) {
    Simulation direct(small_pane(1));
    const auto expected = fingerprints(water_at(direct, 3.01));

    WaterSetup other_rate = small_pane(1);
    other_rate.clock.rate = {30000, 1001};
    Simulation stepped(other_rate);
    for (int i = 0; i < 81; ++i) water_at(stepped, i * 0.0371);
    EXPECT_TRUE(fingerprints(water_at(stepped, 3.01)) == expected);

    Simulation other_seed(small_pane(2));
    EXPECT_FALSE(fingerprints(water_at(other_seed, 3.01)) == expected);
}

TEST(DefaultShot, IsFullOfSmallDropsAndHasAFewRunners) {
    const Shot shot = shot_of("steady");
    const Box seen = shot.seen_area();
    for (uint64_t seed = 1; seed <= 5; ++seed) {
        Simulation simulation(
            {.settings = shot.water, .seed = seed, .pane = shot.simulated_area()});
        double runners = 0;
        for (int frame = 1; frame <= 240; frame += 3) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            std::vector<Drop> drops = water_at(simulation, shot.rate.time_of(frame)).drops;
            std::erase_if(drops, [&](const Drop& drop) { return !seen.contains(drop.position); });
            const auto small = [&](const Drop& drop) {
                return 2 * drop.radius < 0.005 * seen.size().x();
            };
            ASSERT_GE(drops.size(), 1500);
            ASSERT_GT(2 * std::ranges::count_if(drops, small), std::ssize(drops));
            runners += static_cast<double>(std::ranges::count_if(drops, running)) / 80;
        }
        EXPECT_GT(runners, 2) << "seed " << seed;
        EXPECT_LT(runners, 12) << "seed " << seed;
    }
}

TEST(DefaultShot, CoverageStaysLevelForTenMinutes) {
    const Shot shot = shot_of("steady");
    const Box seen = shot.seen_area();
    Simulation simulation({.settings = shot.water, .pane = shot.simulated_area()});
    Eigen::ArrayXd coverage = Eigen::ArrayXd::Zero(10);
    for (int i = 0; i < 60; ++i) {
        for (const Drop& drop : water_at(simulation, 10.0 * i).drops) {
            if (seen.contains(drop.position)) coverage[i / 6] += pi * square(drop.radius);
        }
    }
    coverage /= 6 * seen.size().prod();
    // Gusts and the chance of sweeps give a minute's mean a sigma of 5%. This is three.
    EXPECT_LT(coverage.maxCoeff(), 1.15 * coverage.mean()) << coverage.transpose();
    EXPECT_GT(coverage.minCoeff(), 0.85 * coverage.mean()) << coverage.transpose();
}

struct Flow {
    Vec2 momentum = Vec2::Zero();
    double largest_at_rest = 0;
};

Flow flow_of(double wind_across, double tilt) {
    WaterSetup setup = small_pane(1);
    setup.settings.wind.across = wind_across;
    setup.settings.pane.tilt = tilt;
    Simulation simulation(setup);
    Flow flow;
    for (int i = 0; i < 200; ++i) {
        for (const Drop& drop : water_at(simulation, i / 4.0).drops) {
            flow.momentum += drop.velocity * drop.volume;
            if (!running(drop)) flow.largest_at_rest = std::max(flow.largest_at_rest, drop.volume);
        }
    }
    return flow;
}

TEST(Weather, WaterRunsDownInStillAirAndSidewaysInAGale) {
    const Vec2 still = flow_of(0, pi / 2).momentum;
    EXPECT_LT(still.y(), -5 * std::abs(still.x()));
    for (const double wind : {-25.0, 25.0}) {
        const Vec2 blown = flow_of(wind, pi / 2).momentum;
        EXPECT_GT(blown.x() * std::copysign(1, wind), std::abs(blown.y())) << wind;
    }
}

TEST(Weather, ASkylightPoolsLargerDropsThanAWindow) {
    // The critical volume goes as sin(tilt)^-1.5, which is 5 at 20 degrees.
    EXPECT_GT(flow_of(0, 20.0_deg).largest_at_rest, 2 * flow_of(0, pi / 2).largest_at_rest);
}

TEST(Weather, KeyframedRainStartsOnADryPaneAndStops) {
    WaterSetup setup = small_pane(1);
    setup.settings.rain.rate = Curve({{25, 0}, {49, 20 * unit::mm_per_hour}, {121, 0}});
    Simulation simulation(setup);
    EXPECT_TRUE(water_at(simulation, 1).drops.empty());
    EXPECT_FALSE(water_at(simulation, 5).drops.empty());
    const WaterBudget when_it_stopped = simulation.budget();
    EXPECT_TRUE(std::ranges::none_of(water_at(simulation, 120).drops, running));
    EXPECT_EQ(simulation.budget().landed, when_it_stopped.landed);
    EXPECT_GT(simulation.budget().evaporated, when_it_stopped.evaporated);
}

}  // namespace
}  // namespace rainshot
