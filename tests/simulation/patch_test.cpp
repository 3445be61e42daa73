#include "water/simulation/patch.h"

#include "job/pipeline/water_history.h"
#include "simulation/fixtures.h"

namespace rainshot {
namespace {

WaterHistory::Inputs endless_glass(std::string_view preset = "steady", double pre_roll = 10) {
    const Shot shot = shot_of(preset);
    WaterSetup setup{.settings = shot.water, .pane = shot.glass()};
    setup.settings.rain.pre_roll = pre_roll;
    return {setup, {}, false};
}

/// Four patches meet here.
Vec2 corner() {
    return area_of({0, 0}, endless_glass().setup.pane).low;
}

Water water_in(WaterHistory& history, const Box& seen, double time) {
    Progress progress(nullptr);
    Water water;
    history.water_at(time, seen, 0, water, progress);
    return water;
}

Water only(Water water, const Box& area) {
    std::erase_if(water.drops, [&](const Drop& drop) { return !area.contains(drop.position); });
    std::erase_if(water.tracks, [&](const Track& it) { return !area.contains(it.to.centre); });
    return water;
}

TEST(Patches, TheDefaultViewNeedsOneAndAnySmallViewAtMostFour) {
    const Shot shot = shot_of("steady");
    EXPECT_EQ(patches_reaching(shot.seen_area(), shot.glass()).size(), 1);
    EXPECT_EQ(patches_reaching(Box::around(corner() * 9, 20.0_mm), shot.glass()).size(), 4);
}

TEST(Patches, TwoCamerasSeeTheSameWaterAloneOrInARun) {
    for (const bool loop : {false, true}) {
        WaterHistory::Inputs inputs = endless_glass("steady", 4);
        if (loop) inputs.loop = parse_frame_list("1-24");
        const Box narrow = shot_of("steady").seen_area();
        const Box wide = narrow.joined(Box::around(corner(), 50.0_mm));
        WaterHistory alone(inputs);
        WaterHistory in_a_run(inputs);
        for (const double time : {0.0, 0.3}) water_in(in_a_run, narrow, time);
        const Water ours = only(water_in(alone, narrow, 0.75), narrow);
        EXPECT_GT(ours.drops.size(), 1000);
        EXPECT_EQ(fingerprints(ours), fingerprints(only(water_in(in_a_run, wide, 0.75), narrow)));
    }
}

TEST(Patches, NoDropsOverlapAcrossSeams) {
    for (const std::string_view preset : {"steady", "train"}) {
        WaterHistory history(endless_glass(preset, 5));
        for (int frame = 0; frame < 48; ++frame) {
            ASSERT_TRUE(
                all_separate(water_in(history, Box::around(corner(), 60.0_mm), frame / 24.0)));
        }
    }
}

TEST(Patches, DropsAreAsDenseAndFlowAsFastAtASeamAsAwayFromIt) {
    WaterHistory history(endless_glass("downpour", 15));
    // Bands lie above, on and below the seam under the middle patch.
    const auto band = [](int index) {
        return Box::around(Vec2(0, corner().y() - 50.0_mm * (index - 1)), Vec2(110.0_mm, 15.0_mm));
    };
    Eigen::Array3d drops = Eigen::Array3d::Zero();
    Eigen::Array3d flow = Eigen::Array3d::Zero();
    for (int step = 0; step < 400; ++step) {
        const Water water = water_in(history, band(0).joined(band(2)), 0.25 * step);
        for (int i = 0; i < 3; ++i) {
            for (const Drop& drop : only(water, band(i)).drops) {
                ++drops[i];
                flow[i] -= drop.velocity.y() * drop.volume / unit::microlitre;
            }
        }
    }
    EXPECT_LT(drops.maxCoeff(), 1.2 * drops.minCoeff()) << drops.transpose();
    EXPECT_LT(flow.maxCoeff(), 1.3 * flow.minCoeff()) << flow.transpose();
}

TEST(Patches, RunnersCrossSeamsWithoutAJumpAndNoneBeginsThere) {
    for (const auto& [preset, loop] :
         {std::pair{"downpour", false}, {"train", false}, {"downpour", true}}) {
        SCOPED_TRACE(testing::Message() << preset << (loop ? " loop" : ""));
        WaterHistory::Inputs inputs = endless_glass(preset, 6);
        // Few drops and many runners make this quick.
        inputs.setup.settings.rain.catch_ratio = 0.1;
        inputs.setup.settings.rain.runners = 10.0;
        inputs.setup.settings.drops.large_per_area = 0;
        inputs.setup.settings.drops.micro_per_area = 0;
        if (loop) inputs.loop = parse_frame_list("1-96");
        WaterHistory history(inputs);
        const Box seen = Box::around(corner(), Vec2(200.0_mm, 100.0_mm));
        const auto patch_of = [&](const Vec2& point) { return patch_at(point, inputs.setup.pane); };
        std::vector<Drop> before;
        int crossings = 0;
        int lost = 0;
        for (int tick = 0; tick < 8 * ticks_per_second; tick += 4) {
            constexpr double interval = 4 * tick_length;
            std::vector<Drop> now = water_in(history, seen, tick * tick_length).drops;
            std::erase_if(now, [](const Drop& drop) { return !drop.shared; });
            for (const Drop& drop : now) {
                const Vec2 step = drop.velocity * interval;
                if (tick == 0 || !seen.grown(-10.0_mm).contains(drop.position) ||
                    patch_of(drop.position - step) == patch_of(drop.position))
                    continue;
                const auto same = [&](const Drop& earlier) {
                    return (earlier.position + step - drop.position).norm() <
                               0.5_mm + step.norm() &&
                           std::abs(earlier.radius / drop.radius - 1) < 0.15;
                };
                ++(std::ranges::any_of(before, same) ? crossings : lost);
            }
            before = now;
        }
        EXPECT_GT(crossings, 10);
        // A route may happen to begin on a seam.
        EXPECT_LE(lost, 1 + crossings / 25);
    }
}

TEST(Patches, AHeroKeepsItsPathAcrossASeamAndAPlacedDropItsId) {
    WaterHistory::Inputs inputs = endless_glass("steady", 1);
    inputs.setup.settings.rain.rate = 0.0;
    inputs.setup.settings.heroes = {{.release_frame = 1, .path = {{0, -0.3}}, .speed = 0.1}};
    inputs.setup.placed = {{0, 0.05, 0.5_mm, 1}, {0.03, -0.2, 0.5_mm, 1}};
    WaterHistory history(inputs);
    const Water water = water_in(history, Box::around(Vec2(0, -0.2), 60.0_mm), 2);
    ASSERT_NE(find_id(water, 1), nullptr);
    EXPECT_NEAR(find_id(water, 1)->position.x(), 0, 0.1_mm);
    EXPECT_NE(find_id(water, 3), nullptr);
}

}  // namespace
}  // namespace rainshot
