#include "water/simulation/loop.h"

#include <cmath>
#include <map>

#include "simulation/fixtures.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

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
        // A short loop needs more glass to hold as many runs.
        const double scale = GetParam().frame_count < 48 ? 2.5 : 1;
        setup.pane = Box::around(Vec2::Zero(), scale * Vec2(70.0_mm, 45.0_mm));
        setup.clock.rate = GetParam().rate;
        // Gusts are lulls of their own.
        setup.settings.wind.gusts = 0.0;
        // So are the gaps between a few runners.
        setup.settings.rain.runners = 8.0;
        // A chain lands a dozen specks at once, which would pass for a jump.
        setup.settings.rain.splash = 0.0;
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
        ASSERT_FALSE(first.tracks.empty());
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
    EXPECT_EQ(find_id(water_at(loop, setup.clock.rate.time_of(12)), 1), nullptr);
    for (const int frame : {13, 25, 36}) {
        const Water water = water_at(loop, setup.clock.rate.time_of(frame));
        ASSERT_NE(find_id(water, 1), nullptr) << frame;
        EXPECT_EQ(find_id(water, 1)->position, Vec2(-20.0_mm, 20.0_mm)) << frame;
    }
}

TEST(Loop, IsAsLivelyAsTheShotAllOverTheGlass) {
    for (const std::string_view preset : {"drizzle", "skylight", "steady"}) {
        const WaterSetup setup = small_pane(1, preset);
        // This counts the squares of 4 mm in which a drop lands, grows or moves.
        const auto lively_squares = [&](WaterSource&& source) {
            std::set<std::pair<double, double>> squares;
            std::set<std::pair<double, double>> before;
            for (int frame = 0; frame < 192; ++frame) {
                std::set<std::pair<double, double>> now;
                for (const Drop& drop : water_at(source, frame / 24.0).drops) {
                    const std::pair place(drop.position.x(), drop.position.y());
                    now.insert(place);
                    if (frame > 0 && !before.contains(place)) {
                        squares.emplace(std::floor(place.first / 4.0_mm),
                                        std::floor(place.second / 4.0_mm));
                    }
                }
                before = now;
            }
            return static_cast<double>(squares.size());
        };
        EXPECT_GT(lively_squares(Loop(setup, 1, 192)), 0.75 * lively_squares(Simulation(setup)))
            << preset;
    }
}

TEST(Loop, KeepsDropsApartOverMostOfAMinute) {
    const WaterSetup setup = small_pane(1, "downpour");
    Loop loop(setup, 9, 1100);
    for (int frame = 9; frame < 1109; frame += 5) {
        const Water water = water_at(loop, setup.clock.rate.time_of(frame));
        ASSERT_GT(water.drops.size(), 500);
        ASSERT_TRUE(all_separate(water));
    }
}

TEST(TimeBuckets, FindAnIntervalAtEveryTimeThatItHolds) {
    constexpr double period = 7.3;
    for (const CyclicInterval interval :
         {CyclicInterval{-0.4, 0.9}, {3, 0.01}, {7, 2}, {100, period}, {1, 50}}) {
        TimeBuckets<int> buckets(period, 1);
        buckets.each(interval, [](int& visits) { ++visits; });
        int covered = 0;
        for (int i = 0; i < buckets.count(); ++i) {
            EXPECT_LE(buckets.at(0, i), 1) << interval.start;
            covered += buckets.at(0, i);
        }
        EXPECT_LE(covered, interval.length / buckets.length() + 2) << interval.start;
        constexpr int steps_per_period = 1460;
        constexpr double step_length = period / steps_per_period;
        int held = 0;
        for (int step = -steps_per_period; step < steps_per_period; ++step) {
            const double time = step * step_length;
            if (!interval.holds(time, period)) continue;
            ++held;
            ASSERT_EQ(buckets.at(time), 1) << time;
        }
        EXPECT_NEAR(held / 2.0, std::min(interval.length, period) / step_length, 1)
            << interval.start;
    }
}

}  // namespace
}  // namespace rainshot
