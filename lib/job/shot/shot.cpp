#include "job/shot/shot.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/params/document.h"

namespace rainshot {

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

std::vector<Pass> Shot::all_passes() const {
    std::vector<Pass> all = passes;
    for (const Pass pass : output.separate_passes()) {
        if (!std::ranges::contains(passes, pass)) all.push_back(pass);
    }
    return all;
}

int Shot::frame_shown_as(int number) const {
    if (!loop) return number;
    const auto count = static_cast<int>(frames.size());
    return frames.front() + wrapped(number - frames.front(), count);
}

std::optional<CyclicInterval> Shot::loop_interval() const {
    if (!loop) return std::nullopt;
    return CyclicInterval{clock().time_of(frames.front()),
                          rate.time_of(static_cast<int>(frames.size()) + 1)};
}

std::vector<std::pair<std::string_view, std::filesystem::path>> Shot::side_files() const {
    return {{"drops.file", water.drops.file},
            {"window.track", window.track},
            {"output.audio", output.audio}};
}

}  // namespace rainshot
