#include "job/shot/shot.h"

#include <cmath>
#include <limits>

#include "base/params/document.h"
#include "water/simulation/patch.h"

namespace rainshot {
namespace {

double depth_of_origin(const Pose& pose) {
    return -(pose.rotation.inverse() * pose.position).z();
}

}  // namespace

void describe(Schema& schema, Shot& shot) {
    schema.integers("resolution", shot.resolution, {1, 16384},
                    "Width and height in pixels. A moving plate's own replace the default.");
    schema.frames("frames", shot.frames,
                  "The frames to render. A moving plate's own replace the default.");
    schema.rate(
        "fps", shot.rate,
        "Frames per second. 29.97 means 30000/1001. A moving plate's own replaces the default.");
    schema.integer("seed", shot.seed, {0, std::numeric_limits<int>::max()},
                   "Each gives other rain.");
    schema.flag("loop", shot.loop, "Make the last of `frames` lead into the first.");
    schema.choice("preset", shot.preset, preset_names,
                  "A kind of rain, which the shot's own keys override.");
    schema.choices("passes", shot.passes, pass_names,
                   "Extra layers of an EXR; see compositing.md.");
    schema.group("camera", "A thin lens indoors, looking through the pane.", [&](Schema& camera) {
        describe(camera, shot.camera);
        describe(camera, shot.effects);
    });
    schema.group("background", "The world outside, infinitely far away.", [&](Schema& background) {
        describe(background, shot.plate);
        describe_background(background, shot.scene);
        describe(background, shot.background);
    });
    schema.section("window", shot.window,
                   "The plate shows a room, and only this part of it is glass; see windows.md.");
    schema.group("pane", "The glass. The water is on its outer face.", [&](Schema& pane) {
        describe(pane, shot.glazing);
        describe(pane, shot.water.pane);
    });
    schema.section("room", shot.room, "The camera's side of the pane.");
    schema.section("rain", shot.water.rain, "What falls.");
    schema.section("wind", shot.water.wind, "What carries it to the pane.");
    schema.section("weather", shot.weather, "What the rain does to the view; see weather.md.");
    schema.section("vehicle", shot.water.vehicle, "What carries a windscreen; see weather.md.");
    schema.list("wipers", shot.water.wipers, "Blades that sweep the pane.");
    schema.section("drops", shot.water.drops, "The water on the pane.");
    schema.list("heroes", shot.water.heroes,
                "Drops placed and timed by hand. Their ids count from 1.");
    schema.section("film", shot.film, "Water that sheets down the pane; see water.md.");
    schema.section("fog", shot.fog, "Condensation on the pane.");
    schema.section("scene", shot.scene,
                   "A 3D scene, shown alone unless `background` puts it behind the window; see "
                   "scenes.md.");
    schema.section("render", shot.render, "Sampling.");
    schema.section("color", shot.color, "OpenColorIO, for the plate's colour space and for views.");
    schema.section("output", shot.output, "Files and their encoding.");
}

void describe_shot_file(Schema& schema, Shot& shot) {
    std::filesystem::path base;
    schema.path(Document::extends_key, base,
                "Another shot to start from. This one's keys override its keys.");
    describe(schema, shot);
}

Shot read_shot(const Document& document, Shot defaults) {
    document.read([&](Schema& schema) { describe_shot_file(schema, defaults); });
    return defaults;
}

Shot shot_with_preset(const Document& document) {
    Document whole = document;
    whole.underlay(Document::parse(keys_of(read_shot(document).preset), "preset", {}));
    Shot shot = read_shot(whole);
    // The two exclude each other, and the shot's own outranks its preset's.
    if (document.has("camera.blur_percent") && !document.has("camera.focus_mm"))
        shot.camera.focus.reset();
    return shot;
}

int start_frame_before(int first, FrameRate rate) {
    // It moves only as `first` crosses the middle of a minute of timecode. So handles round a
    // plate seldom move it, and never round one that starts on a whole minute.
    const int second = std::max(1, static_cast<int>(std::lround(rate.per_second())));
    const int minute = (first / second - 30) / 60;
    return minute < 2 ? 1 : (60 * minute + 20) * second;
}

std::vector<std::string_view> Shot::idle_keys() const {
    if (!scene.present && window.present()) {
        return {"scene",          "camera.distance_mm", "camera.aim_mm",
                "camera.yaw_deg", "camera.pitch_deg",   "camera.roll_deg"};
    }
    if (!scene.present) return {"scene"};
    if (scene_alone()) {
        return {"background",
                "camera",
                "seed",
                "loop",
                "preset",
                "passes",
                "window",
                "pane",
                "room",
                "rain",
                "wind",
                "weather",
                "vehicle",
                "wipers",
                "drops",
                "heroes",
                "film",
                "fog",
                "render.shutter_deg",
                "render.dispersion"};
    }
    return {"background.image",
            "background.first_frame",
            "background.run_out",
            "background.color_space",
            "background.projection",
            "background.pan_deg",
            "background.tilt_deg",
            "background.field_of_view_deg",
            "background.highlight_stops",
            "background.surround",
            "background.infer_surround",
            "weather.depth",
            "window"};
}

int Shot::frame_shown_as(int number) const {
    if (!loop) return number;
    const auto count = static_cast<int>(frames.size());
    return frames.front() + ((number - frames.front()) % count + count) % count;
}

std::optional<CyclicInterval> Shot::loop_interval() const {
    if (!loop) return std::nullopt;
    return CyclicInterval{clock().time_of(frames.front()),
                          rate.time_of(static_cast<int>(frames.size()) + 1)};
}

PaneView Shot::view_at(FrameTime time) const {
    const Pane pane{glazing.thickness};
    if (!fitted_window) return {camera_at(camera, time, resolution[0], resolution[1], pane), pane};
    const Raster raster = camera.raster_at(time, resolution[0], resolution[1]);
    const Pose pose = fitted_window->pose_at(time, raster);
    return {camera_at(camera, time, raster, pose, depth_of_origin(pose)), pane};
}

std::array<double, 2> Shot::moving_frames() const {
    std::vector<const Curve*> curves = camera.moves();
    if (fitted_window) {
        curves = {&camera.focal_length};
        for (const Curve& curve : fitted_window->corners) curves.push_back(&curve);
    }
    std::optional<std::array<double, 2>> span;
    for (const Curve* curve : curves) {
        if (curve->keys().size() == 1) continue;
        const std::array own{curve->keys().front().frame, curve->keys().back().frame};
        span = span ? std::array{std::min((*span)[0], own[0]), std::max((*span)[1], own[1])} : own;
    }
    return span.value_or(std::array{1.0, 1.0});
}

double Shot::least_drawn_radius() const {
    constexpr double pixels = 0.4;
    if (!fitted_window || water.drops.frozen) return 0;
    // The first view decides, so that no drop comes or goes as the camera moves.
    const Camera first = first_view().camera;
    return pixels * first.raster.step * depth_of_origin(first.pose);
}

Box Shot::seen_area_at(double frame) const {
    // Glass that is further away is seen at so low an angle that it is nearly a mirror.
    constexpr double most_distances = 4;
    const PaneProjection projection = view_at(frame).projection();
    if (!fitted_window) return projection.footprint(most_distances * camera.distance.at(frame));

    const auto clamped = [](const Box& box, const Box& bounds) {
        return Box{nearest_in(bounds, box.low), nearest_in(bounds, box.high)};
    };
    const Raster pixels = fitted_window->plate_raster(projection.raster);
    const auto [low, high] = fitted_window->shown.value_or(Box{{0, 0}, fitted_window->plate_size});
    const Box slopes =
        clamped({pixels.slope_at(low.x(), high.y()), pixels.slope_at(high.x(), low.y())},
                Box::around(Vec2::Zero(), projection.raster.half_extent()));
    const Box area =
        projection.footprint(slopes, most_distances * depth_of_origin(projection.pose));
    return fitted_window->shown ? area
                                : clamped(area, Box::around(Vec2::Zero(), fitted_window->size / 2));
}

Box Shot::seen_area() const {
    constexpr int most_steps = 2000;
    const auto [first, last] = moving_frames();
    const int steps = static_cast<int>(std::min<double>(std::ceil(last - first), most_steps));
    Box area = seen_area_at(first);
    for (int i = 1; i <= steps; ++i)
        area = area.joined(seen_area_at(first + (last - first) * i / steps));
    // Whole millimetres hide the rounding, so that it is the same for another size of frame.
    return {(area.low / unit::mm).array().floor() * unit::mm,
            (area.high / unit::mm).array().ceil() * unit::mm};
}

Box Shot::glass() const {
    // No camera that is within its keys' ranges sees so far.
    constexpr double endless = 1000;
    const auto [width, height] = water.pane.size.value_or(std::array{endless, endless});
    return Box::around(Vec2::Zero(), Vec2(width, height) / 2);
}

Box Shot::simulated_area() const {
    const Box near = patch_neighbourhood(seen_area());
    return area_of(patch_at(near.low, glass()), glass())
        .joined(area_of(patch_at(near.high, glass()), glass()));
}

std::vector<std::pair<std::string_view, std::filesystem::path>> Shot::side_files() const {
    return {{"drops.file", water.drops.file},
            {"window.track", window.track},
            {"output.audio", output.audio}};
}

}  // namespace rainshot
