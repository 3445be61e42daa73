#include "simulation/fixtures.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

TEST(Hero, LandsHoldsLetsGoAndFollowsItsPathThroughRain) {
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        WaterSetup setup = small_pane(seed);
        setup.settings.heroes = {directed_hero()};
        Simulation simulation(setup);
        EXPECT_EQ(find_id(water_at(simulation, setup.clock.rate.time_of(12)), 1), nullptr);
        for (int frame = 13; frame <= 37; ++frame) {
            const Water water = water_at(simulation, setup.clock.rate.time_of(frame));
            ASSERT_TRUE(all_separate(water));
            const Drop* hero = find_id(water, 1);
            ASSERT_NE(hero, nullptr);
            EXPECT_EQ(hero->position, Vec2(-20.0_mm, 20.0_mm));
            EXPECT_NEAR(hero->radius, 2.5_mm, 0.35_mm);  // It may take in some of what hits it.
        }
        auto ahead = setup.settings.heroes[0].path;
        for (int tick = 361; tick < 6 * ticks_per_second && !ahead.empty(); tick += 2) {
            const Water water = water_at(simulation, tick * tick_length);
            const Drop* hero = find_id(water, 1);
            ASSERT_NE(hero, nullptr);
            const Vec2 next(ahead[0][0], ahead[0][1]);
            // Within the drop itself, so that the miss cannot be seen.
            if ((hero->position - next).norm() < 1.0_mm) ahead.erase(ahead.begin());
        }
        EXPECT_TRUE(ahead.empty());
        EXPECT_EQ(find_id(water_at(simulation, 10), 1), nullptr) << "it never ran off";
    }
}

TEST(Hero, ShedsNoRunnerWhileItIsParked) {
    WaterSetup setup = small_pane(1);
    setup.settings.rain.rate = 0.0;
    setup.settings.heroes = {{.land_frame = 0}};
    setup.placed = {{0, 3.0_mm, 4.0_mm, 1}};
    Simulation simulation(setup);
    const Water water = water_at(simulation, 0.1);
    ASSERT_EQ(water.drops.size(), 1);
    EXPECT_EQ(water.drops[0].id, 1);
}

TEST(Hero, ChangesNoWaterFarFromItsChain) {
    WaterSetup setup = small_pane(3);
    setup.pane = Box::around(Vec2::Zero(), Vec2(120.0_mm, 30.0_mm));
    setup.settings.wind.across = 0.0;
    Simulation without(setup);
    setup.settings.heroes = {directed_hero()};
    Simulation with(setup);
    EXPECT_TRUE(fingerprints(water_at(with, 0.4)) == fingerprints(water_at(without, 0.4)));

    // A chain runs downhill, and over 60 mm wanders far less than 30 mm to the side.
    const auto far_water = [](Simulation& simulation) {
        Water water = water_at(simulation, 5);
        const auto near = [](const Vec2& p) { return p.x() > -55.0_mm && p.x() < 30.0_mm; };
        std::erase_if(water.drops, [&](const Drop& drop) { return near(drop.position); });
        std::erase_if(water.tracks, [&](const Track& track) { return near(track.to.centre); });
        // An id that is taken anywhere in the patch is drawn again.
        for (Drop& drop : water.drops) drop.id = 0;
        for (Track& track : water.tracks) track.id = 0;
        return fingerprints(water);
    };
    EXPECT_GT(far_water(with).size(), 500);
    EXPECT_TRUE(far_water(with) == far_water(without));
    EXPECT_FALSE(fingerprints(water_at(with, 5)) == fingerprints(water_at(without, 5)));
}

TEST(DensityMatte, KeepsDropsRunnersAndStreamsOffItsBlack) {
    const Box black = Box::around(Vec2::Zero(), Vec2(15.0_mm, 8.0_mm));
    const auto clearance = [&](const Vec2& p) {
        return (p.cwiseAbs() - black.high).cwiseMax(0).norm();
    };
    for (const std::string_view preset : {"steady", "downpour", "train"}) {
        SCOPED_TRACE(preset);
        WaterSetup setup = small_pane(1, preset);
        Matte matte(setup.pane, 0.25_mm, 1.0F);
        setup.density = MovingMatte{[&](int /*frame*/) { return matte; }};
        matte.each(matte.range_of(black.grown(-0.1_mm)), [](float& value) { value = 0; });
        Simulation simulation(setup);
        double drop_intrusion = 0;
        double stream_intrusion = 0;
        size_t tracks = 0;
        for (int i = 0; i < 240; ++i) {
            const Water water = water_at(simulation, i / 12.0);
            for (const Drop& drop : water.drops) {
                drop_intrusion = std::max(drop_intrusion, drop.radius - clearance(drop.position));
                ASSERT_FALSE(black.grown(-0.25_mm).contains(drop.position));
            }
            for (const Track& track : water.tracks) {
                const Vec2 centre = track.to.centre + track.to.snag.cast<double>();
                stream_intrusion =
                    std::max(stream_intrusion, track.to.stream_radius - clearance(centre));
            }
            tracks += water.tracks.size();
        }
        EXPECT_GT(tracks, 0);
        // The matte's edge is known to one of its cells.
        EXPECT_LT(drop_intrusion, 0.25_mm);
        EXPECT_LT(stream_intrusion, 0.25_mm);
    }
}

}  // namespace
}  // namespace rainshot
