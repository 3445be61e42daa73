#include <map>

#include "job/pipeline/water_history.h"
#include "simulation/fixtures.h"
#include "water/simulation/bow_wave.h"
#include "water/simulation/falling_rain.h"
#include "water/simulation/physics.h"
#include "water/simulation/simulation.h"

namespace rainshot {
namespace {

/// Heavy rain on a raked screen that crosses a seam between patches, under one small wiper.
WaterSetup wiped_screen(double cycles_per_minute, double km_h,
                        std::optional<CyclicInterval> loop = {}) {
    WaterSetup setup{.settings = shot_of("windscreen").water,
                     .pane = Box::around(Vec2::Zero(), Vec2(160.0_mm, 100.0_mm))};
    WaterSettings& settings = setup.settings;
    settings.rain.pre_roll = 2;
    settings.rain.runners = 1;
    settings.vehicle = {
        .speed = km_h / 3.6, .wiper_rate = cycles_per_minute / 60, .wiper_interval = 0.4};
    settings.wipers = {{.pivot = {20.0_mm, -80.0_mm},
                        .length = 135.0_mm,
                        .blade = 110.0_mm,
                        .park = 10.0_deg,
                        .sweep = 130.0_deg}};
    setup.wipers.emplace_back(settings.wipers[0], settings.vehicle, setup.clock, loop);
    return setup;
}

Water water_in(WaterHistory& history, const WaterSetup& setup, double time) {
    Water water;
    Progress progress(nullptr);
    history.water_at(time, setup.pane, 0, water, progress);
    return water;
}

/// The blade's side that each drop is on is found at many instants between two frames.
void expect_none_to_cross(WaterHistory& history, const WaterSetup& setup, double fps,
                          double seconds) {
    const Wiper& wiper = setup.wipers[0];
    std::map<uint64_t, Wiper::Polar> last;
    int followed = 0;
    for (int frame = 0; frame < seconds * fps; ++frame) {
        std::map<uint64_t, Wiper::Polar> now;
        for (const Drop& drop : water_in(history, setup, frame / fps).drops) {
            const Wiper::Polar place = wiper.polar_of(drop.position);
            if (drop.id < first_event_id || place.radius < wiper.heel() ||
                place.radius > wiper.tip())
                continue;
            now[drop.key] = place;
            const auto before = last.find(drop.key);
            if (before == last.end()) continue;
            ++followed;
            const auto ahead = [&](double t) {
                return std::lerp(before->second.angle, place.angle, t) >
                       wiper.angle_at((frame - 1 + t) / fps);
            };
            for (int i = 1; i <= 16; ++i) {
                ASSERT_EQ(ahead(i / 16.0), ahead(0))
                    << "frame " << frame << " at " << fps << " fps";
            }
        }
        last = std::move(now);
    }
    EXPECT_GT(followed, 1000);
}

TEST(Wipers, NoWaterPassesThroughABladeAtAnySpeedOrFrameRate) {
    for (const auto [rate, km_h, fps] : std::to_array<std::array<double, 3>>(
             {{12, 0, 24}, {45, 120, 60}, {200, 60, 5}, {70, 150, 301}})) {
        const WaterSetup setup = wiped_screen(rate, km_h);
        WaterHistory history({setup, {}, false});
        expect_none_to_cross(history, setup, fps, fps > 100 ? 1 : 3);
    }
}

TEST(Wipers, WorkAcrossTheSeamOfALoop) {
    const WaterSetup setup = wiped_screen(45, 60, CyclicInterval{0, 3});
    WaterHistory history({setup, parse_frame_list("1-72"), false});
    expect_none_to_cross(history, setup, 24, 5);
    for (const double time : {0.0, 0.5, 2.25}) {
        EXPECT_NEAR(setup.wipers[0].angle_at(time), setup.wipers[0].angle_at(time + 3), 1e-9);
        EXPECT_EQ(water_in(history, setup, time).drops.size(),
                  water_in(history, setup, time + 3).drops.size());
    }
}

TEST(Wipers, ShedTheirShareOfWhatTheySweep) {
    const WaterSetup setup = wiped_screen(45, 40);
    Simulation simulation(setup);
    simulation.advance_to(0);
    const WaterBudget first = simulation.budget();
    simulation.advance_to(21);
    const WaterBudget last = simulation.budget();
    EXPECT_NEAR((last.landed + last.from_upstream + last.from_wipers) /
                    (last.present + last.run_off + last.evaporated + last.wiped),
                1, 1e-9);
    EXPECT_NEAR((last.from_wipers - first.from_wipers) / (last.wiped - first.wiped) / share_shed, 1,
                0.2);
}

TEST(Wipers, FinishTheirCycleAndPark) {
    const VehicleSettings vehicle{.wiper_rate =
                                      Curve({{1, 1, Ease::hold}, {30, 0, Ease::hold}, {121, 0.5}})};
    const Wiper wiper({.sweep = -90.0_deg}, vehicle, {}, {});
    EXPECT_NEAR(wiper.angle_at(1.5), 90.0_deg, 1e-9);
    for (const double time : {2.0, 3.5, 4.9}) EXPECT_NEAR(wiper.angle_at(time), 0, 1e-9);
    EXPECT_NEAR(wiper.angle_at(6), 90.0_deg, 0.01);
    EXPECT_LT(wiper.point_at(0.1, 90.0_deg).y(), wiper.point_at(0, 0).y());
}

/// The sum of the velocities of the water that runs.
Vec2 flow_on(WaterSetup setup) {
    setup.wipers.clear();
    setup.settings.drops.large_radius = 1.4_mm;
    Simulation simulation(setup);
    Vec2 flow = Vec2::Zero();
    for (int i = 1; i <= 20; ++i) {
        for (const Drop& drop : water_at(simulation, i / 10.0).drops)
            flow += drop.velocity * drop.volume;
    }
    return flow.normalized();
}

TEST(Vehicle, WaterClimbsAtSpeedAndFallsAtRest) {
    EXPECT_GT(flow_on(wiped_screen(0, 120)).y(), 0.9);
    EXPECT_LT(flow_on(wiped_screen(0, 0)).y(), -0.9);
    WaterSetup turning = wiped_screen(0, 0);
    turning.settings.vehicle.cornering = 6.0;
    EXPECT_LT(flow_on(turning).x(), -0.5);
}

TEST(Vehicle, SpeedBringsRainAndBrakingPushesItDown) {
    const auto landed = [](double km_h) {
        Simulation simulation(wiped_screen(0, km_h));
        simulation.advance_to(0);
        const double before = simulation.budget().landed;
        simulation.advance_to(6);
        return simulation.budget().landed - before;
    };
    const WaterSettings settings = wiped_screen(0, 0).settings;
    const auto flux = [&](double km_h) {
        return physics::water_flux(settings.rain.rate.at(1),
                                   settings.wind.toward.at(1) + km_h / 3.6,
                                   settings.pane.tilt.at(1));
    };
    EXPECT_NEAR(landed(100) / landed(0) / (flux(100) / flux(0)), 1, 0.15);

    WaterSetup braking = wiped_screen(0, 0);
    braking.settings.vehicle.speed = Curve({{1, 10, Ease::linear}, {49, 0}});
    const double tilt = settings.pane.tilt.at(1);
    EXPECT_NEAR(Weather(braking, 240).weight_per_volume.y() / physics::density,
                -5 * std::cos(tilt) - physics::gravity * std::sin(tilt), 1e-9);
}

TEST(FallingRain, HasTheRainsNumberAndSpeedAndLoops) {
    WaterSetup setup = small_pane(1, "downpour");
    setup.settings.wind.gusts = 0.0;
    const auto at = [&](double time) {
        return falling_drops(setup, time, CyclicInterval{0, 3}, {2, 2, 2},
                             Eigen::Matrix3d::Identity());
    };
    const std::vector<FallingDrop> drops = at(0.7);
    // Marshall and Palmer's 8000 exp(-slope D) a cubic metre and millimetre, above 1 mm.
    const double slope = 4.1 * std::pow(25, -0.21);
    EXPECT_NEAR(static_cast<double>(drops.size()), 8 * 8000 / slope * std::exp(-slope), 12);
    for (const FallingDrop& drop : drops) {
        ASSERT_NEAR(drop.velocity.y(), -physics::fall_speed(drop.diameter), 1e-4);
        ASSERT_NEAR(drop.velocity.x(), 3, 1e-4);
    }
    EXPECT_LT((at(3.7)[5].position - drops[5].position).norm(), 1e-5);
    EXPECT_LT((at(0.701)[5].position - drops[5].position - 0.001F * drops[5].velocity).norm(),
              1e-5);
}

}  // namespace
}  // namespace rainshot
