#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/core/random.h"
#include "base/params/document.h"
#include "job/pipeline/render_frames.h"
#include "light/optics/ior.h"
#include "render/measures.h"
#include "render/rig.h"

namespace rainshot {
namespace {

using Eigen::Vector3d;

std::vector<Frame> frames_of(const std::string& yaml, const Picture& background,
                             std::vector<Pass> passes, const FrameList& numbers = {1}) {
    const Shot shot = shot_with_preset(Document::parse(yaml, "shot", {}));
    Reuse reuse;
    Stats stats;
    Progress progress(nullptr);
    std::vector<Frame> frames;
    render_frames(shot, {.background = still_of(background)},
                  {.frames = numbers, .resolution = shot.resolution, .passes = std::move(passes)},
                  reuse, stats, progress, [&](const Frame& frame) { frames.push_back(frame); });
    return frames;
}

/// A square camera, two at a slant, and a 2 mm lens 7 mm from the glass.
std::vector<Rig> posed_rigs() {
    std::vector<Rig> rigs(4);
    rigs[1].lens.yaw = 50.0_deg;
    rigs[1].lens.pitch = -30.0_deg;
    rigs[1].lens.roll = 20.0_deg;
    rigs[2].lens.yaw = -75.0_deg;
    rigs[3].lens = {.focal_length = 2.0_mm, .sensor_width = 6.0_mm, .distance = 7.0_mm};
    rigs[3].lens.pitch = 35.0_deg;
    for (Rig& rig : rigs) rig.lens.blur = 0.0;
    return rigs;
}

TEST(Geometry, IsThatOfTheCap) {
    Rig rig;
    rig.passes = {Pass::normal, Pass::height, Pass::motion};
    rig.width = rig.height = 97;
    rig.thickness = 0;
    rig.water.drops = {cap_at(1, {0, 0}, 6.0_mm, 60.0_deg)};
    rig.water.drops[0].velocity = {0, -48.0_mm};
    const Frame frame = rig.render(Quality::draft);
    const double pixel = 24.0 / 97;
    EXPECT_NEAR(pass_of(frame, Pass::height)(48, 48), 6 * std::tan(30.0_deg), 1e-3);
    // The ray leans outwards by 1% on its way to the surface.
    EXPECT_NEAR(pass_of(frame, Pass::normal, 1)(48, 38), 10 * pixel / (6 / std::sin(60.0_deg)),
                0.01);
    EXPECT_NEAR(pass_of(frame, Pass::motion, 1)(48, 48), -2 / pixel, 1e-3);
    EXPECT_EQ(pass_of(frame, Pass::normal, 2)(2, 2), 1);
    EXPECT_EQ(pass_of(frame, Pass::motion, 1)(2, 2), 0);
}

TEST(Geometry, IsWhereRaysMeetASphereAtAnyPose) {
    constexpr double radius = 5.0_mm;
    constexpr double angle = 60.0_deg;
    const double sphere = radius / std::sin(angle);
    const Vector3d centre(0, 0, -sphere * std::cos(angle));
    int flanks = 0;
    for (Rig rig : posed_rigs()) {
        rig.passes = {Pass::normal, Pass::height, Pass::mask, Pass::id};
        rig.water.drops = {cap_at(7, {0, 0}, radius, angle)};
        const Frame frame = rig.render(Quality::final);
        const PaneProjection projection = rig.view().projection();
        const std::array found{pass_of(frame, Pass::normal, 0), pass_of(frame, Pass::normal, 1),
                               pass_of(frame, Pass::normal, 2), pass_of(frame, Pass::height)};
        Eigen::ArrayXXf wet = Eigen::ArrayXXf::Zero(rig.width, rig.height);
        double worst = 0;
        for (int y = 0; y < rig.height; ++y) {
            for (int x = 0; x < rig.width; ++x) {
                const Vec2 slope = projection.raster.slope_at(x + 0.5, y + 0.5);
                const Vec2 start = projection.pane_point(slope);
                const bool inside = start.norm() < radius;
                Vector3d ray = projection.pose.direction(slope).normalized();
                if (inside) {
                    ray /= water_ior;
                    ray.z() = std::sqrt(1 - ray.head<2>().squaredNorm());
                }
                const Vector3d from = Vector3d(start.x(), start.y(), 0) - centre;
                const double along = -from.dot(ray);
                const double chord2 = square(along) + square(sphere) - from.squaredNorm();
                const bool hits = inside || (along > 0 && chord2 > 0 && ray.z() > 0);
                wet(x, y) = hits ? 1 : 0;
                // Rounding decides whether a ray that only touches the drop meets it.
                if (std::abs(chord2) < 1e-3 * square(sphere) ||
                    std::abs(start.norm() - radius) < 1e-3 * radius)
                    continue;
                Eigen::Vector4d exact(0, 0, 1, 0);
                if (hits) {
                    const Vector3d hit =
                        from + ray * (along + (inside ? 1 : -1) * std::sqrt(chord2));
                    exact << hit / sphere, (hit + centre).z() / unit::mm;
                    flanks += inside ? 0 : 1;
                }
                for (int c = 0; c < 4; ++c)
                    worst = std::max(worst, std::abs(found[c](x, y) - exact[c]));
            }
        }
        EXPECT_LT(worst, 2e-3) << rig.lens.yaw.at(1);
        const Eigen::ArrayXXf mask = pass_of(frame, Pass::mask);
        const Eigen::ArrayXXf id = pass_of(frame, Pass::id);
        EXPECT_NEAR(mask.sum() / wet.sum(), 1, 0.03) << rig.lens.yaw.at(1);
        EXPECT_LT(((mask > 0.5) != (wet > 0)).count(), 0.03 * wet.sum());
        EXPECT_TRUE((mask < 0.5 || id == 7).all() && (mask > 0 || id == 0).all());
    }
    EXPECT_GT(flanks, 200);
}

TEST(Geometry, SharpIsThePanoramaAlongEachRayAtAnyPose) {
    const auto turned = [](double longitude, double latitude) {
        return Rgb(0.5 + longitude / (2 * pi), 0.5 + latitude / pi, 0.5);
    };
    for (Rig rig : posed_rigs()) {
        rig.background = panorama(painted(720, 360, [&](int x, int y) {
            return turned((x - 359.5) * pi / 360, (179.5 - y) * pi / 360);
        }));
        rig.passes = {Pass::sharp, Pass::stmap};
        const Frame frame = rig.render(Quality::draft);
        const Camera camera = rig.view().camera;
        for (const auto& [x, y] : {std::pair(5, 60), {48, 36}, {90, 40}}) {
            const Vector3d ray =
                camera.pose.direction(camera.raster.slope_at(x + 0.5, y + 0.5)).normalized();
            const Rgb exact = turned(std::atan2(ray.x(), ray.z()), std::asin(ray.y()));
            for (int c = 0; c < 2; ++c)
                EXPECT_NEAR(pass_of(frame, Pass::sharp, c)(x, y), exact[c], 1e-3);
            // Dry glass shows each pixel its own place, dimmed.
            EXPECT_NEAR(pass_of(frame, Pass::stmap, 0)(x, y), (x + 0.5) / rig.width, 1e-6);
            EXPECT_NEAR(pass_of(frame, Pass::stmap, 1)(x, y), 1 - (y + 0.5) / rig.height, 1e-6);
            EXPECT_NEAR(pass_of(frame, Pass::stmap, 2)(x, y) * 0.5, frame.colour[2].at(x, y), 1e-3);
        }
    }
}

TEST(Motion, OfWaterIsItsVelocityAsTheCameraSeesIt) {
    for (Rig rig : posed_rigs()) {
        rig.passes = {Pass::motion};
        const PaneProjection projection = rig.view().projection();
        const Vec2 point = projection.under_pixel(48.5, 36.5);
        rig.water.drops = {cap_at(1, point, 3.0_mm)};
        const Vec2 velocity(2.0_mm, -5.0_mm);
        rig.water.drops[0].velocity = velocity;
        const Frame frame = rig.render(Quality::draft);
        const Vec2 exact = (*projection.slope_of(point + velocity / 48) -
                            *projection.slope_of(point - velocity / 48)) /
                           projection.raster.step;
        for (int c = 0; c < 2; ++c)
            EXPECT_NEAR(pass_of(frame, Pass::motion, c)(48, 36), exact[c], 0.01 * exact.norm());
    }
}

Vec2 centroid(const Eigen::ArrayXXf& weights) {
    const auto along = [](const Eigen::ArrayXf& sums) {
        return (sums * Eigen::ArrayXf::LinSpaced(sums.size(), 0.5F, sums.size() - 0.5F)).sum();
    };
    return Vec2(along(weights.rowwise().sum()), along(weights.colwise().sum().transpose())) /
           weights.sum();
}

/// The `marker` of frame 3 must move as it does from frame 2 to frame 4, with any shutter.
void expect_motion_follows(Pass marker, const std::string& keys, const Picture& background) {
    for (const int shutter : {0, 180}) {
        const std::vector<Frame> frames = frames_of(
            fmt::format("{{resolution: [160, 120], frames: 5, rain: {{rate_mm_per_hour: 0}}, "
                        "render: {{shutter_deg: {}}}, {}}}",
                        shutter, keys),
            background, {marker, Pass::motion}, {2, 3, 4});
        const auto place = [&](int i) { return centroid(pass_of(frames[i], marker)); };
        const Vec2 moved = (place(2) - place(0)).cwiseProduct(Vec2(0.5, -0.5));
        const Eigen::Vector2i pixel = place(1).cast<int>();
        const Vec2 told(pass_of(frames[1], Pass::motion, 0)(pixel.x(), pixel.y()),
                        pass_of(frames[1], Pass::motion, 1)(pixel.x(), pixel.y()));
        EXPECT_GT(moved.norm(), 0.8) << keys;
        EXPECT_LT((told - moved).norm(), 0.05 * moved.norm() + 0.05)
            << keys << ": " << told.transpose() << " for " << moved.transpose();
    }
}

std::string ramp_text(double from, double to) {
    return fmt::format("{{1: {{value: {}, ease: linear}}, 5: {}}}", from, to);
}

/// A soft lamp in the dark, right of straight ahead and above it.
Picture lamp(bool all_round) {
    const int width = all_round ? 720 : 480;
    const Vec2 centre = all_round ? Vec2(378, 170) : Vec2(340, 130);
    const auto light = [&](int x, int y) {
        return Rgb::Constant(std::exp(-(Vec2(x, y) - centre).squaredNorm() / (all_round ? 3 : 40)));
    };
    return {.image = painted(width, 360, light), .hdr = true, .panorama = all_round};
}

TEST(Motion, OfDryGlassFollowsTheBackground) {
    for (const std::string& keys :
         {"camera: {yaw_deg: " + ramp_text(0, 4) + "}",
          "camera: {roll_deg: " + ramp_text(10, 22) + "}",
          "camera: {focal_length_mm: " + ramp_text(44, 52) + "}",
          "background: {tilt_deg: " + ramp_text(0, 3) + "}",
          "camera: {yaw_deg: 25, focal_length_mm: 20}, background: {pan_deg: " + ramp_text(0, 6) +
              "}"})
        expect_motion_follows(Pass::sharp, keys, lamp(true));
    expect_motion_follows(
        Pass::sharp,
        "background: {field_of_view_deg: 60}, camera: {pitch_deg: " + ramp_text(0, 3) + "}",
        lamp(false));
}

TEST(Motion, OfWaterFollowsADropThroughMovesOfTheCamera) {
    const std::string hero = "heroes: [{position_mm: [9, 6], radius_mm: 2}], ";
    for (const std::string& camera :
         {"distance_mm: " + ramp_text(66, 54),
          "distance_mm: 60, focal_length_mm: " + ramp_text(45, 55),
          "distance_mm: 60, pitch_deg: 30, yaw_deg: 30, aim_mm: [" + ramp_text(0, 4) + ", 0]",
          "distance_mm: 60, yaw_deg: 30, roll_deg: " + ramp_text(0, 16)}) {
        expect_motion_follows(Pass::mask, fmt::format("{}camera: {{f_stop: 32, {}}}", hero, camera),
                              lamp(true));
    }
}

TEST(Motion, IsNoneAcrossACutOrOnAPlateThatGoesWithTheCamera) {
    for (const bool cut : {true, false}) {
        const std::string camera =
            cut ? "yaw_deg: {1: {value: 0, ease: hold}, 3: 30}" : "yaw_deg: " + ramp_text(0, 8);
        for (const Frame& frame : frames_of(
                 "{resolution: [64, 48], frames: 5, rain: {rate_mm_per_hour: 0}, heroes: " +
                     std::string(cut ? "[{radius_mm: 9}]" : "[]") + ", camera: {" + camera + "}}",
                 lamp(cut), {Pass::motion}, {2, 3})) {
            for (int c = 0; c < 3; ++c)
                EXPECT_LT(pass_of(frame, Pass::motion, c).abs().maxCoeff(), 1e-4) << camera;
        }
    }
}

TEST(StMap, RefractsThePlateAgain) {
    Rig rig;
    rig.lens = {.focal_length = 30.0_mm, .distance = 30.0_mm, .blur = 0.0};
    rig.background =
        panorama(painted(96, 72, [](int x, int y) { return Rgb(x / 96.0, y / 72.0, 0.5); }));
    rig.water.drops = {cap_at(1, {2.0_mm, 1.0_mm}, 8.0_mm, 35.0_deg)};
    rig.passes = {Pass::sharp, Pass::stmap};
    const Frame frame = rig.render(Quality::final);
    const Eigen::ArrayXXf s = pass_of(frame, Pass::stmap, 0);
    const Eigen::ArrayXXf t = pass_of(frame, Pass::stmap, 1);
    const Eigen::ArrayXXf share = pass_of(frame, Pass::stmap, 2);
    Image rebuilt(96, 72);
    for (int c = 0; c < 3; ++c) {
        const Eigen::ArrayXXf sharp = pass_of(frame, Pass::sharp, c);
        for (int y = 0; y < 72; ++y) {
            for (int x = 0; x < 96; ++x) {
                rebuilt[c].at(x, y) = share(x, y) * sharp(static_cast<int>(s(x, y) * 96),
                                                          static_cast<int>((1 - t(x, y)) * 72));
            }
        }
    }
    // Only the drop's edge, where one ray cannot stand for a pixel, differs by much.
    EXPECT_GT(psnr(rebuilt, frame.colour), 38);
    EXPECT_LT(s(70, 33) - s(36, 33), 0.3 * (70 - 36) / 96);  // So close, the drop magnifies.
}

/// A sky over blocks of many colours, with small bright windows.
Picture town(int seed) {
    return {painted(320, 180, [&](int x, int y) {
        if (y < 30 + 50 * Random(seed, x / 20).uniform())
            return Rgb(0.3 + y / 200.0, 0.45 + y / 400.0, 0.8 - x / 900.0);
        if (Random(seed + x / 3, y / 3).uniform() < 0.04) return Rgb(1, 0.8, 0.4);
        Random block(seed + x / 20, y / 30);
        Rgb colour = Rgb::Constant(0.02 + 0.3 * square(block.uniform()));
        for (float& channel : colour) channel *= static_cast<float>(0.5 + block.uniform());
        return colour;
    })};
}

/// The route of docs/compositing.md, scored on the water against a render of `plate` itself.
double psnr_through_map(const std::string& keys, const Frame& mapped, const Picture& plate) {
    const Shot shot = shot_with_preset(Document::parse(keys, "shot", {}));
    const Camera camera = shot.view_at(1).camera;
    const Environment outside(std::make_shared<Texture>(plate), {}, 1, {camera.raster});
    Camera square_on = camera;
    square_on.pose = {};
    const Image blurred = LensView().of(outside, square_on).make();

    const int width = blurred.width();
    const int height = blurred.height();
    const Eigen::ArrayXXf s = pass_of(mapped, Pass::stmap, 0) * width - 0.5F;
    const Eigen::ArrayXXf t = (1 - pass_of(mapped, Pass::stmap, 1)) * height - 0.5F;
    const Eigen::ArrayXXf share = pass_of(mapped, Pass::stmap, 2);
    const Image rebuilt = painted(width, height, [&](int x, int y) {
        const int left = std::min(static_cast<int>(s(x, y)), width - 2);
        const int top = std::min(static_cast<int>(t(x, y)), height - 2);
        Rgb colour;
        for (int c = 0; c < 3; ++c) {
            const auto in_row = [&](int row) {
                return std::lerp(blurred[c].at(left, row), blurred[c].at(left + 1, row),
                                 s(x, y) - left);
            };
            colour[c] = share(x, y) * std::lerp(in_row(top), in_row(top + 1), t(x, y) - top);
        }
        return colour;
    });
    const Frame direct = frames_of(keys, plate, {Pass::mask})[0];
    const Eigen::ArrayXXf wet = (pass_of(direct, Pass::mask) > 0.5).cast<float>();
    EXPECT_GT(wet.mean(), 0.02);
    return -10 * std::log10((squared_error(rebuilt, direct.colour) * wet).sum() / wet.sum());
}

TEST(StMap, RebuildsThePlateAndARegradeOfIt) {
    const Picture plate = town(1);
    const Picture regraded{painted(320, 180, [&](int x, int y) {
        const Rgb light(plate.image[0].at(x, y), plate.image[1].at(x, y), plate.image[2].at(x, y));
        return Rgb((0.7F * light + 0.3F * light.mean()).pow(1.2F) * Rgb(1.3, 1, 0.65));
    })};
    for (const std::string camera : {"", "yaw_deg: 45, f_stop: 11", "focus_mm: 130"}) {
        const std::string keys =
            "{resolution: [320, 180], camera: {distance_mm: 120, " + camera + "}}";
        const Frame frame = frames_of(keys, plate, {Pass::stmap})[0];
        EXPECT_GT(psnr_through_map(keys, frame, plate), 28) << camera;

        // A regrade would infer another sky, which lies in neither plate and so in no map.
        const std::string plain =
            "{background: {infer_surround: false, highlight_stops: 0}, " + keys.substr(1);
        const Frame plain_frame = frames_of(plain, plate, {Pass::stmap})[0];
        EXPECT_GT(psnr_through_map(plain, plain_frame, regraded), 28) << camera;
    }
}

TEST(StMap, OfOnePlateStillRefractsAnother) {
    Rig rig{.width = 320, .height = 180};
    rig.lens = {.focal_length = 20.0_mm, .f_stop = 16.0, .distance = 30.0_mm};
    rig.water.drops = {cap_at(1, {2.0_mm, 1.0_mm}, 8.0_mm, 35.0_deg)};
    rig.passes = {Pass::mask, Pass::stmap};
    rig.background = panorama(town(1).image);
    const Frame frame = rig.render(Quality::final);
    // Through water, these ramps show the place that each pixel truly sees.
    rig.background = panorama(painted(
        320, 180, [](int x, int y) { return Rgb((x + 0.5) / 320, 1 - (y + 0.5) / 180, 1); }));
    const Image seen = rig.render(Quality::final).colour;
    const Eigen::ArrayXXf wet = (mask_of(frame) > 0.99).cast<float>();
    for (int c = 0; c < 3; ++c) {
        Eigen::ArrayXXf truth = values_of(seen[c]);
        if (c < 2) truth /= values_of(seen[2]);
        EXPECT_LT(((pass_of(frame, Pass::stmap, c) - truth).abs() * wet).sum() / wet.sum(),
                  c < 2 ? 0.01 : 0.1);
    }
}

TEST(StMap, DependsOnNoOtherPassOrFrameAndChangesNoPixel) {
    const std::string keys = "{resolution: [160, 90], frames: 9, camera: {distance_mm: 80}}";
    const std::vector<Frame> run =
        frames_of(keys, town(1), {Pass::stmap}, {1, 2, 3, 4, 5, 6, 7, 8});
    const Frame alone = frames_of(keys, town(1), {Pass::mask, Pass::stmap}, {8})[0];
    const Frame plain = frames_of(keys, town(1), {Pass::mask}, {8})[0];
    EXPECT_TRUE((difference(run.back().colour, plain.colour) == 0).all());
    EXPECT_TRUE((mask_of(alone) == mask_of(plain)).all());
    for (int c = 0; c < 3; ++c)
        EXPECT_TRUE((pass_of(run.back(), Pass::stmap, c) == pass_of(alone, Pass::stmap, c)).all());
}

TEST(StMap, IsSteadyOnWaterThatIsStill) {
    Rig rig = wet_rig();
    rig.passes = {Pass::stmap};
    const Frame before = rig.render(Quality::final);
    rig.water.drops.push_back(cap_at(9, {10.0_mm, 0.0_mm}, 0.8_mm));
    const Frame after = rig.render(Quality::final);
    const Eigen::ArrayXXf change =
        (pass_of(after, Pass::stmap) - pass_of(before, Pass::stmap)).abs();
    EXPECT_GT(change.maxCoeff(), 0.05);
    EXPECT_EQ(change.topRows(80).maxCoeff(), 0);
}

}  // namespace
}  // namespace rainshot
