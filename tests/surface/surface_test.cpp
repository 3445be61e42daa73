#include "water/surface/surface.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "base/core/noise.h"
#include "support/waters.h"
#include "water/simulation/outline.h"
#include "water/simulation/placed.h"
#include "water/simulation/scatter.h"
#include "water/simulation/simulation.h"
#include "water/surface/one_lane.h"

namespace rainshot {
namespace {

Field<One> field_at(Group group, const Vec2& place, double z, float time = 0) {
    return field_of(group, {splat<One>(place.x()), splat<One>(place.y()), splat<One>(z)},
                    splat<One>(time));
}

double depth_at(Group group, const Vec2& place, double z = 0, float time = 0) {
    return hn::GetLane(field_at(group, place, z, time).depth);
}

double height_at(Group group, const Vec2& place) {
    double low = 0;
    double high = 20.0_mm;
    for (int i = 0; i < 30; ++i) {
        const double middle = (low + high) / 2;
        (depth_at(group, place, middle) > 0 ? low : high) = middle;
    }
    return low;
}

struct Shaped {
    Surface surface;
    const std::vector<Primitive>& primitives = surface.primitives;
    Groups groups;

    explicit Shaped(const Water& water, double shutter_time = 0, double roughness = 0) {
        WaterShaper().shape(water, {.shutter_time = shutter_time, .roughness = roughness}, surface);
        std::vector<uint32_t> all(primitives.size());
        std::ranges::iota(all, 0);
        groups.assign(primitives, all);
    }
};

Water lone_runner() {
    Water water;
    add_runner(1, {0, -4.0_mm}, water);
    return water;
}

TEST(Field, ItsGradientMatchesFiniteDifferences) {
    const Water runner = lone_runner();
    for (const auto& [name, water] :
         {std::pair{"cap", Water{.drops = {cap_at(1, {0, 0}, 2.0_mm)}}},
          {"rough cap", Water{.drops = {rough_drop(1, {0, 0})}}},
          {"stream", Water{.tracks = {runner.tracks[7], runner.tracks[8]}}},
          {"lobes", Water{.drops = {necked_drop(1, {0, 0})}}},
          {"runner", runner}}) {
        const Shaped shaped(water);
        ASSERT_EQ(shaped.groups.size(), 1) << name;
        const Group group = shaped.groups[0];
        Random random(1);
        double worst = 0;
        double total = 0;
        Vec2 worst_place = Vec2::Zero();
        for (int checked = 0; checked < 300;) {
            const Vec2 p = point_in(Box::around(Vec2::Zero(), 6.0_mm), random);
            if (depth_at(group, p) <= 0) continue;
            ++checked;
            const double z = height_at(group, p);
            const auto rate = [&](const Vec2& step, double rise) {
                constexpr double h = 2e-6;
                return (depth_at(group, p + h * step, z + h * rise) -
                        depth_at(group, p - h * step, z - h * rise)) /
                       (2 * h);
            };
            const auto [x, y, up] = field_at(group, p, z).gradient;
            const Vec3f claimed(hn::GetLane(x), hn::GetLane(y), hn::GetLane(up));
            const Vec3f measured(rate({1, 0}, 0), rate({0, 1}, 0), rate({0, 0}, 1));
            const double error = (claimed - measured).norm() / measured.norm();
            if (error > worst) worst_place = p;
            worst = std::max(worst, error);
            total += error;
        }
        // Differences of floats are good to 1e-3. A sampled bracket's slopes are interpolated apart
        // from
        // its values, which is what keeps the normal smooth from cell to cell.
        const bool exact = std::holds_alternative<Cap>(group.front()->shape);
        EXPECT_LT(exact ? worst : total / 300, exact ? 2e-3 : 2.0_deg)
            << name << " at " << worst_place.transpose();
    }
}

TEST(Shape, AFrozenDropIsAnExactSphere) {
    for (const double angle : {10.0_deg, 45.0_deg, 90.0_deg}) {
        Water water;
        FrozenDrops(
            {.placed = {{.x = 1.0_mm, .y = -2.0_mm, .radius = 2.0_mm, .contact_angle = angle}}})
            .water_at(5, water);
        const Shaped shaped(water);
        const double sphere = 2.0_mm / std::sin(angle);
        for (const double out : {0.0_mm, 0.7_mm, 1.5_mm, 1.95_mm}) {
            // A float resolves a few millimetres to under 1e-9 m; the rim's slope magnifies that.
            EXPECT_NEAR(height_at(shaped.groups[0], Vec2(1.0_mm, -2.0_mm) + out * Vec2(0.6, 0.8)),
                        std::sqrt(square(sphere) - square(out)) - sphere * std::cos(angle), 1e-8);
        }
    }
}

TEST(Shape, TheSurfaceSolvedOverADiscIsTheCap) {
    for (const double radius : {0.4_mm, 1.0_mm, 3.0_mm}) {
        // The dirt is too slight to matter, but the drop is now sampled.
        const Shaped shaped({.drops = {cap_at(1, {0.03_mm, 0}, radius)}}, 0, 1e-6);
        const Group group = shaped.groups[0];
        ASSERT_FALSE(std::holds_alternative<Cap>(group.front()->shape));
        const double sphere = radius / std::sin(50.0_deg);
        for (int i = 0; i < 200; ++i) {
            const Vec2 out =
                radius * std::sqrt(i / 201.0) * Vec2(std::cos(2.4 * i), std::sin(2.4 * i));
            const Vec2 place = out + Vec2(0.03_mm, 0);
            const double rise = std::sqrt(square(sphere) - out.squaredNorm());
            const double height = height_at(group, place);
            EXPECT_NEAR(height, rise - sphere * std::cos(50.0_deg), 0.015 * radius);
            const Vec3f normal = as_vector(outward_normal(field_at(group, place, height)));
            EXPECT_LT((normal - Vec3f(out.x(), out.y(), rise) / sphere).norm(), 1.0_deg);
        }
    }
}

TEST(Shape, DirtMovesTheUpperEdgeMostAndLeavesTheMiddleSmooth) {
    std::array<double, 3> moved{};
    for (int i = 0; i < 50; ++i) {
        const Vec2 centre(i * 0.9_mm, i * 7.0_mm);
        const Shaped shaped({.drops = {cap_at(1, centre, 2.0_mm)}}, 0, 1.5);
        const auto field = [&](double y) {
            return normalised(field_at(shaped.groups[0], centre + Vec2(0, y), 0));
        };
        moved[0] += std::abs(hn::GetLane(field(2.0_mm).depth)) / 50;
        moved[1] += std::abs(hn::GetLane(field(-2.0_mm).depth)) / 50;
        moved[2] += std::abs(hn::GetLane(field(0).gradient.x)) / 50;
    }
    EXPECT_GT(moved[0], 0.04_mm);
    EXPECT_GT(moved[0], 2.5 * moved[1]);
    EXPECT_LT(moved[2], 2.0_deg);
}

TEST(Shape, AKeptShapeIsWhatANewShaperGives) {
    WaterShaper shaper;
    Surface kept;
    Water water = lone_runner();
    for (const double time : {0.0, 0.01, 0.6}) {
        water.time = time;
        const std::vector before = kept.shapes;
        shaper.shape(water, {.roughness = 1}, kept);
        const Shaped fresh(water, 0, 1);
        ASSERT_EQ(kept.shapes.size(), fresh.surface.shapes.size());
        for (size_t i = 0; i < kept.shapes.size(); ++i) {
            EXPECT_TRUE(
                std::ranges::equal(kept.shapes[i]->nodes, fresh.surface.shapes[i]->nodes,
                                   [](const auto& a, const auto& b) { return (a == b).all(); }));
        }
        if (time > 0) {
            EXPECT_EQ(before.front() == kept.shapes.front(), time < 0.1);
        }
    }
}

TEST(Shape, SagSteepensTheLowerEdgeAsYoungLaplaceSaysAndKeepsTheVolume) {
    WaterSetup setup;
    setup.settings.wind.across = 0.0;
    setup.settings.pane.advancing_angle = 20.0_deg;
    setup.settings.pane.receding_angle = 10.0_deg;
    setup.settings.drops.variation = {};
    setup.settings.drops.sag = 1;
    Drop drop = cap_at(1, {0, 0}, 2.0_mm, 15.0_deg);
    drop.lean = landed_drop(1, {0, 0}, drop.volume, setup.settings, {setup, 0}).lean;
    const Shaped shaped({.drops = {drop}});
    const auto edge_slope = [&](double y) {
        const auto gradient = field_at(shaped.groups[0], {0, y}, 0).gradient;
        return std::abs(hn::GetLane(gradient.y) / hn::GetLane(gradient.z));
    };
    // The theory takes tan(15 degrees) for the angle itself, which is 2.3% less.
    EXPECT_NEAR(edge_slope(-2.0_mm) - std::tan(15.0_deg), 0.1345, 0.004);
    EXPECT_NEAR(edge_slope(2.0_mm) - std::tan(15.0_deg), -0.1345, 0.004);

    double volume = 0;
    for (int y = -20; y <= 20; ++y) {
        for (int x = -20; x <= 20; ++x)
            volume += height_at(shaped.groups[0], Vec2(x, y) * 0.1_mm) * square(0.1_mm);
    }
    EXPECT_NEAR(volume / drop.volume, 1, 0.01);  // Second order in the slope.
}

TEST(Shape, SimulatedWaterStaysInsideItsBounds) {
    Water water;
    Simulation({.pane = Box::around(Vec2::Zero(), 30.0_mm)}).water_at(1, water);
    add_runner(1, {0.1, 0}, water);
    const Shaped shaped(water, 1.0 / 48, 1.5);
    Random random(1);
    int wet = 0;
    for (size_t i = 0; i < shaped.groups.size(); ++i) {
        const Group group = shaped.groups[i];
        for (size_t k = 0; k < 100 * group.size(); ++k) {
            const Box& near = group[k % group.size()]->bounds;
            const Vec2 p = point_in(near.grown(near.size().x() / 2), random);
            const float time = random.uniform(-0.5, 0.5);
            if (depth_at(group, p, 0, time) <= 0) continue;
            ++wet;
            float top = 0;
            for (const Primitive* primitive : group) {
                if (primitive->bounds.contains(p)) top = std::max(top, primitive->height);
            }
            ASSERT_GT(top, 0) << "outside the bounds of " << group.size() << " primitives";
            ASSERT_LE(depth_at(group, p, top, time), 0)
                << "above " << group.size() << " primitives";
        }
    }
    EXPECT_GT(wet, 1000);
}

TEST(Shape, JoinedLobesAreOneSmoothSurfaceWithANeck) {
    const Shaped shaped({.drops = {necked_drop(1, {0, 0}), cap_at(2, {0, 5.0_mm}, 1.0_mm)}});
    ASSERT_EQ(shaped.groups.size(), 2);
    const Group group = shaped.groups[0];
    EXPECT_GT(height_at(group, {0, 0}), 0);
    EXPECT_LT(height_at(group, {0, 0.9_mm}), height_at(group, {1.3_mm, 0.9_mm}));
    EXPECT_GT(depth_at(group, {1.3_mm, 1.4_mm}), 0);
    EXPECT_LT(depth_at(group, {0, 1.4_mm}), 0);
    // A crease between these spheres would rise at a slope of 0.9.
    EXPECT_LT(height_at(group, {0.01_mm, 0}) - height_at(group, {0, 0}), 0.1 * 0.01_mm);
}

TEST(Shape, AStreamJoinsItsHeadThenThinsAndBreaks) {
    Water water = lone_runner();
    ASSERT_GT(Shaped(water).primitives.size(), 1);
    ASSERT_EQ(Shaped(water).groups.size(), 1);
    water.drops.clear();
    const TrackPoint& point = water.tracks[5].from;
    const auto height_when = [&](double time) {
        water.time = time;
        return height_at(Shaped(water).groups[0], point.centre + point.snag.cast<double>());
    };
    EXPECT_LT(height_when(1.5), height_when(0.3));
    EXPECT_GT(height_when(1.5), 0);
    water.time = 2.1;
    EXPECT_TRUE(Shaped(water).primitives.empty());
}

TEST(Fog, ARunnerClearsATrackThatMistsOverAgain) {
    Water water = lone_runner();
    const auto left_at = [&](const Vec2& point, double time) {
        water.time = time;
        const Fog fog({.amount = 0.8, .regrow_time = 10}, 1, 1, water, nullptr);
        std::vector<uint32_t> all(fog.tracks().size());
        std::ranges::iota(all, 0);
        return scattered_at(fog, point, all) / scattered_at(fog, point, {});
    };
    const Vec2 in_track = water.tracks[5].to.centre;
    EXPECT_LT(left_at(in_track, 0), 0.01);
    EXPECT_EQ(left_at(in_track + Vec2(5.0_mm, 0), 0), 1);
    for (int second = 1; second < 10; ++second)
        EXPECT_GT(left_at(in_track, second), left_at(in_track, second - 1));
    EXPECT_EQ(left_at(in_track, 10.5), 1);
}

TEST(Fog, CoversItsAmountExceptWhereItIsWiped) {
    const Box pane = Box::around(Vec2::Zero(), 0.5);
    const auto wipe = std::make_shared<Matte>(pane, 0.1);
    wipe->each(wipe->range_of({{0.01, -0.5}, {0.5, 0.5}}), [](float& value) { value = 1; });
    const auto cover = [&](double wipe_amount, const Vec2& point) {
        return scattered_at(Fog({.amount = 0.6, .wipe_amount = wipe_amount}, 1, 1, {}, wipe), point,
                            {});
    };
    EXPECT_EQ(cover(1, {0.2, 0}), 0);
    EXPECT_FLOAT_EQ(cover(0.5, {0.2, 0}), cover(0, {0.2, 0}) / 2);
    EXPECT_EQ(cover(1, {-0.2, 0}), cover(0, {-0.2, 0}));

    Random random(1);
    double sum = 0;
    for (int i = 0; i < 2000; ++i) sum += cover(0, point_in(pane, random));
    EXPECT_NEAR(sum / 2000, 0.6, 0.02);  // Its patches and grain average out.
}

TEST(WipedGlass, IsAsClearAsTheLastPassOfTheBladeLeftIt) {
    Random random(1);
    for (const double sweep : {95.0_deg, -130.0_deg, 180.0_deg}) {
        const Wiper wiper({.park = 140.0_deg, .sweep = sweep}, {}, {}, std::nullopt);
        constexpr double time = 3.1;
        constexpr double recovery_time = 2;
        const WipedGlass glass({&wiper, 1}, time, recovery_time);
        const auto clear_at = [&](double radius, double angle) {
            const Vec2 point = wiper.point_at(radius, angle);
            return hn::GetLane(wiped_at(glass, splat<One>(point.x()), splat<One>(point.y())));
        };
        for (int i = 0; i < 200; ++i) {
            const Vec2 place = point_in({{0.11, 0.05}, {0.54, wiper.sweep() - 0.05}}, random);
            const auto [radius, angle] = std::pair(place.x(), place.y());
            // The age jumps under the blade.
            if (std::abs(angle - wiper.angle_at(time)) < 0.01) continue;
            const double age = time - wiper.last_crossing(angle, time);
            EXPECT_NEAR(clear_at(radius, angle), 1 - smoothstep(0, recovery_time, age), 0.005);
            EXPECT_EQ(clear_at(radius, -angle), 0);
            EXPECT_EQ(clear_at(wiper.tip() + 2.0_mm, angle), 0);
            EXPECT_EQ(clear_at(wiper.heel() - 2.0_mm, angle), 0);
        }
        EXPECT_EQ(clear_at(0.3, wiper.sweep() / 2 + pi), 0);
        EXPECT_EQ(clear_at(0, 0), 0);
    }
}

}  // namespace
}  // namespace rainshot
