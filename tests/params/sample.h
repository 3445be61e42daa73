#pragma once

#include <cstdint>

#include "base/core/units.h"
#include "base/params/schema.h"

// Settings with one parameter of every kind.
namespace rainshot::sample {

enum class Pass : uint8_t { mask, id };
inline constexpr std::array<std::string_view, 2> pass_names{"mask", "id"};

struct Camera {
    double f_stop = 8;
    double tilt = 30.0_deg;
    Curve distance = 0.7_mm;
    std::optional<Curve> focus;
    std::optional<double> shutter;
};

inline void describe(Schema& schema, Camera& camera) {
    schema.number("f_stop", camera.f_stop, {0.5, 64}, "Low | high.");
    schema.number("tilt_deg", camera.tilt, {-90, 90, unit::deg}, "Tilt.");
    schema.number("distance_mm", camera.distance, {0, 500, unit::mm}, "Distance.");
    schema.number("focus_mm", camera.focus, {1, 9000, unit::mm, true}, "Focus.");
    schema.number("shutter", camera.shutter, {0, 1}, "Shutter.");
}

struct Hero {
    double x = 0;
    std::optional<int> land;
    std::vector<std::array<double, 2>> path;
};

inline void describe(Schema& schema, Hero& hero) {
    schema.number("x_mm", hero.x, {-100, 100, unit::mm}, "Across.");
    schema.integer("land", hero.land, {0, 1000}, "Frame.");
    schema.points("path_mm", hero.path, {-100, 100, unit::mm}, "Way.");
}

struct Settings {
    bool loop = false;
    int seed = 1;
    std::array<int, 2> resolution{1920, 1080};
    FrameList frames{1, 2, 3};
    FrameRate fps;
    std::array<double, 3> color{0, 0.5, 1};
    std::array<Curve, 2> wind;
    std::optional<std::array<double, 2>> size;
    std::string view;
    std::filesystem::path image;
    std::vector<std::filesystem::path> outputs;
    Pass shown = Pass::mask;
    std::vector<Pass> passes;
    Camera camera;
    std::vector<Hero> heroes;
};

inline void describe(Schema& schema, Settings& settings) {
    schema.flag("loop", settings.loop, "Loop.");
    schema.integer("seed", settings.seed, {0, 1e9}, "Seed.");
    schema.integers("resolution", settings.resolution, {1, 16384}, "Pixels.");
    schema.frames("frames", settings.frames, "Frames.");
    schema.rate("fps", settings.fps, "Rate.");
    schema.numbers("color", std::span<double>(settings.color), {0, 1}, "Colour.");
    schema.numbers("wind", std::span<Curve>(settings.wind), {-50, 50}, "Wind.");
    schema.numbers("size_mm", settings.size, {1, 1000, unit::mm}, "Size.");
    schema.text("view", settings.view, "View.");
    schema.path("image", settings.image, "Picture.");
    schema.paths("outputs", settings.outputs, "Outputs.");
    schema.choice("shown", settings.shown, pass_names, "Shown.");
    schema.choices("passes", settings.passes, pass_names, "Passes.");
    schema.section("camera", settings.camera, "The lens.");
    schema.list("heroes", settings.heroes, "Directed drops.");
}

inline Schema::Body body_of(Settings& settings) {
    return [&settings](Schema& schema) { describe(schema, settings); };
}

}  // namespace rainshot::sample
