#include "rain/simulation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <string>

#include "core/random.h"
#include "rain/loop.h"
#include "shot/shot.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

Shot shot_of(std::string_view preset) {
    const ScratchFolder folder;
    return load_shot(folder.write("shot.yaml", std::string("preset: ").append(preset)), {});
}

/// A preset's weather on 80 x 60 mm of glass.
WaterSetup small_pane(uint64_t seed, std::string_view preset = "steady") {
    return {.settings = shot_of(preset).water,
            .seed = seed,
            .pane = Box::around(Vec2::Zero(), Vec2(40.0_mm, 30.0_mm))};
}

Water water_at(WaterSource& source, double time) {
    Water water;
    source.water_at(time, water);
    return water;
}

bool running(const Drop& drop) {
    return !drop.velocity.isZero();
}

const Drop* find_id(const Water& water, uint32_t id) {
    const auto found = std::ranges::find(water.drops, id, &Drop::id);
    return found == water.drops.end() ? nullptr : &*found;
}

uint64_t fingerprint(const Drop& drop) {
    uint64_t hash = hash_of(drop.id, drop.position.x(), drop.position.y(), drop.volume, drop.reach,
                            drop.velocity.x(), drop.velocity.y(), drop.lean.x(), drop.lean.y());
    for (const Lobe& lobe : drop.lobes()) hash = hash_of(hash, lobe.radius, lobe.stretch.real());
    return hash;
}

std::multiset<uint64_t> fingerprints(const Water& water) {
    std::multiset<uint64_t> all;
    for (const Drop& drop : water.drops) all.insert(fingerprint(drop));
    for (const Track& track : water.tracks) {
        all.insert(hash_of(track.id, track.to.centre.x(), track.to.time, track.to.stream_radius));
    }
    return all;
}

/// Outlines may come within the gap at which drops join, but may not cross.
bool overlapping(const Drop& a, const Drop& b) {
    if ((a.position - b.position).norm() < a.radius + b.radius) return true;
    return std::ranges::any_of(a.lobes(), [&](const Lobe& ours) {
        return std::ranges::any_of(b.lobes(), [&](const Lobe& theirs) {
            return ours.hull(a.position).touches(theirs.hull(b.position));
        });
    });
}

testing::AssertionResult all_separate(Water water) {
    std::ranges::sort(water.drops, {}, &Drop::id);
    const auto twin = std::ranges::adjacent_find(water.drops, {}, &Drop::id);
    if (twin != water.drops.end()) {
        return testing::AssertionFailure() << "id " << twin->id << " twice at " << water.time;
    }
    const auto left = [](const Drop& drop) { return drop.position.x() - drop.reach; };
    std::ranges::sort(water.drops, {}, left);
    for (auto a = water.drops.begin(); a != water.drops.end(); ++a) {
        for (auto b = a + 1; b != water.drops.end() && left(*b) < a->position.x() + a->reach; ++b) {
            if (std::abs(a->position.y() - b->position.y()) > a->reach + b->reach) continue;
            if (!overlapping(*a, *b)) continue;
            auto failure = testing::AssertionFailure() << "overlap at " << water.time << " s:";
            for (const Drop& drop : {*a, *b}) {
                failure << "\nradius " << drop.radius << " at " << drop.position.transpose()
                        << " moving " << drop.velocity.transpose();
            }
            return failure;
        }
    }
    return testing::AssertionSuccess();
}

class EveryPreset : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(Rain, EveryPreset, testing::ValuesIn(preset_names),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(EveryPreset, KeepsDropsApartAndAccountsForAllWater) {
    for (uint64_t seed = 1; seed <= 8; ++seed) {
        Simulation simulation(small_pane(seed, GetParam()));
        for (int frame = 0; frame < 24; ++frame) {
            ASSERT_TRUE(all_separate(water_at(simulation, frame / 6.0))) << "seed " << seed;
        }
        const auto [landed, present, run_off, evaporated] = simulation.ledger();
        EXPECT_GT(present, 0);
        // Rounding, over some 1e5 sums of doubles.
        EXPECT_NEAR((present + run_off + evaporated) / landed, 1, 1e-10) << "seed " << seed;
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
    setup.settings.rain.runners = 1.0;
    setup.settings.rain.pre_roll = 1;
    setup.settings.drops.stream_life = 0.05;
    Simulation simulation(setup);
    // Just after each tick, where runners are furthest from where the simulation has them.
    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
        ASSERT_TRUE(all_separate(water_at(simulation, (tick + 0.05) * tick_length)));
    }
}

TEST(Simulation, DependsOnTheSeedAndTheTimeAlone) {
    Simulation direct(small_pane(1));
    const auto expected = fingerprints(water_at(direct, 3.01));

    WaterSetup other_rate = small_pane(1);
    other_rate.rate = {30000, 1001};
    Simulation stepped(other_rate);
    for (int i = 0; i < 81; ++i) water_at(stepped, i * 0.0371);
    EXPECT_TRUE(fingerprints(water_at(stepped, 3.01)) == expected);

    Simulation other_seed(small_pane(2));
    EXPECT_FALSE(fingerprints(water_at(other_seed, 3.01)) == expected);
}

TEST(DefaultShot, IsFullOfSmallDropsAndAlwaysHasSomeRunners) {
    const Shot shot = shot_of("steady");
    const Box seen = shot.seen_area();
    for (uint64_t seed = 1; seed <= 5; ++seed) {
        Simulation simulation(
            {.settings = shot.water, .seed = seed, .pane = shot.simulated_area()});
        for (int frame = 1; frame <= 240; frame += 3) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            std::vector<Drop> drops = water_at(simulation, shot.rate.time_of(frame)).drops;
            std::erase_if(drops, [&](const Drop& drop) { return !seen.contains(drop.position); });
            const auto small = [&](const Drop& drop) {
                return 2 * drop.radius < 0.005 * seen.size().x();
            };
            ASSERT_GE(drops.size(), 1500);
            ASSERT_GT(2 * std::ranges::count_if(drops, small), std::ssize(drops));
            ASSERT_GE(std::ranges::count_if(drops, running), 3);
            ASSERT_LE(std::ranges::count_if(drops, running), 48);
        }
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
    // Only water that lands here counts, since arrivals are given their heading.
    setup.settings.rain.runners = 0.0;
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
    const Ledger when_it_stopped = simulation.ledger();
    EXPECT_TRUE(std::ranges::none_of(water_at(simulation, 120).drops, running));
    EXPECT_EQ(simulation.ledger().landed, when_it_stopped.landed);
    EXPECT_GT(simulation.ledger().evaporated, when_it_stopped.evaporated);
}

HeroSettings directed_hero() {
    return {.position = {-20.0_mm, 20.0_mm},
            .radius = 2.5_mm,
            .land_frame = 13,
            .release_frame = 37,
            .path = {{-5.0_mm, 10.0_mm}, {-20.0_mm, -10.0_mm}},
            .speed = 40.0_mm};
}

TEST(Hero, LandsHoldsLetsGoAndFollowsItsPathThroughRain) {
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        WaterSetup setup = small_pane(seed);
        setup.settings.heroes = {directed_hero()};
        Simulation simulation(setup);
        EXPECT_EQ(find_id(water_at(simulation, setup.rate.time_of(12)), 1), nullptr);
        for (int frame = 13; frame <= 37; ++frame) {
            const Water water = water_at(simulation, setup.rate.time_of(frame));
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
        Matte& matte = setup.density.emplace(setup.pane, 0.25_mm, 1.0F);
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

struct LoopCase {
    std::string name;
    std::string_view preset;
    FrameRate rate;
    int first_frame;
    int frame_count;
    bool hero;
};

/// What changes from one frame to the next.
struct Step {
    double landings = 0;
    double departures = 0;
    double runners = 0;
    double changed_area = 0;
    double new_tracks = 0;

    Step(const Water& before, const Water& after) {
        std::map<uint32_t, const Drop*> earlier;
        for (const Drop& drop : before.drops) earlier[drop.id] = &drop;
        for (const Drop& drop : after.drops) {
            runners += running(drop) ? 1 : 0;
            const auto same = earlier.extract(drop.id);
            landings += same ? 0 : 1;
            if (!same || same.mapped()->position != drop.position)
                changed_area += square(drop.radius);
        }
        departures = earlier.size();
        for (const Track& track : after.tracks) new_tracks += track.to.time > before.time ? 1 : 0;
    }
};

class EveryLoop : public testing::TestWithParam<LoopCase> {
protected:
    static WaterSetup setup() {
        WaterSetup setup = small_pane(2, GetParam().preset);
        setup.pane = Box::around(Vec2::Zero(), Vec2(70.0_mm, 45.0_mm));
        setup.rate = GetParam().rate;
        // Gusts are lulls of their own.
        setup.settings.wind.gusts = 0.0;
        if (GetParam().hero) setup.settings.heroes = {directed_hero()};
        if (GetParam().preset == "fogged") setup.track_memory = 15;
        return setup;
    }

    Water frame(int index) {
        return water_at(loop_, GetParam().rate.time_of(GetParam().first_frame + index));
    }

private:
    Loop loop_{setup(), GetParam().first_frame, GetParam().frame_count};
};
INSTANTIATE_TEST_SUITE_P(
    Rain, EveryLoop,
    testing::Values(LoopCase{"OneSecond", "steady", {24, 1}, 1, 24, false},
                    LoopCase{"FilmOnVideoWithAHero", "steady", {24000, 1001}, 1, 120, true},
                    LoopCase{"LateStartAt25", "downpour", {25, 1}, 101, 75, false},
                    LoopCase{"FoggedWithAHero", "fogged", {24, 1}, 1, 192, true},
                    LoopCase{"TrainAt60", "train", {60, 1}, 1, 120, false}),
    [](const auto& test) { return test.param.name; });

TEST_P(EveryLoop, RepeatsAfterItsPeriod) {
    for (const int index : {-1, 0, 1, 17}) {
        const Water first = frame(index);
        const Water again = frame(index + GetParam().frame_count);
        ASSERT_EQ(first.drops.size(), again.drops.size()) << index;
        ASSERT_EQ(first.tracks.size(), again.tracks.size()) << index;
        ASSERT_FALSE(first.drops.empty());
        // Only the rounding of the time differs.
        for (size_t i = 0; i < first.drops.size(); ++i) {
            ASSERT_EQ(first.drops[i].id, again.drops[i].id);
            ASSERT_EQ(first.drops[i].volume, again.drops[i].volume);
            ASSERT_LT((first.drops[i].position - again.drops[i].position).norm(), 1e-12);
        }
        for (size_t i = 0; i < first.tracks.size(); ++i) {
            ASSERT_NEAR(first.time - first.tracks[i].to.time, again.time - again.tracks[i].to.time,
                        1e-9);
        }
    }
}

TEST_P(EveryLoop, KeepsDropsApartWithUniqueIds) {
    for (int i = 0; i < GetParam().frame_count; ++i) ASSERT_TRUE(all_separate(frame(i)));
}

TEST_P(EveryLoop, HasNoJumpRepeatOrLullAtItsSeam) {
    const int count = GetParam().frame_count;
    std::vector<Step> steps;
    steps.reserve(count);
    for (int i = 0; i < count; ++i) steps.emplace_back(frame((i + count - 1) % count), frame(i));
    // From the frame before the first, for the ages of tracks.
    steps[0] = Step(frame(-1), frame(0));

    for (const auto& [name, measure] : {std::pair{"landings", &Step::landings},
                                        {"departures", &Step::departures},
                                        {"runners", &Step::runners},
                                        {"changed area", &Step::changed_area},
                                        {"new tracks", &Step::new_tracks}}) {
        Eigen::ArrayXd all(count);
        std::ranges::transform(steps, all.begin(), measure);
        const Eigen::ArrayXd others = all.tail(count - 1);
        // Any one step is the greatest once in `count`, so the range is widened by a sigma.
        const double sigma = std::sqrt((others - others.mean()).square().mean());
        EXPECT_LE(all[0], others.maxCoeff() + sigma) << name << ": " << all.transpose();
        EXPECT_GE(all[0], others.minCoeff() - sigma) << name << ": " << all.transpose();
        // Few runners are on so small a pane, so their number swings by a half anywhere.
        for (const double side : {all.head(count / 6).mean(), all.tail(count / 6).mean()}) {
            EXPECT_GT(side, 0.4 * all.mean()) << name << ": " << all.transpose();
        }
    }
    EXPECT_GT(steps[0].changed_area, 0);
}

TEST(Loop, ShowsItsHeroAtItsPlaceAndTime) {
    WaterSetup setup = small_pane(1);
    setup.settings.heroes = {directed_hero()};
    Loop loop(setup, 1, 144);
    EXPECT_EQ(find_id(water_at(loop, setup.rate.time_of(12)), 1), nullptr);
    for (const int frame : {13, 25, 36}) {
        const Water water = water_at(loop, setup.rate.time_of(frame));
        ASSERT_NE(find_id(water, 1), nullptr) << frame;
        EXPECT_EQ(find_id(water, 1)->position, Vec2(-20.0_mm, 20.0_mm)) << frame;
    }
}

}  // namespace
}  // namespace rainshot
