#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"
#include "io/color/ocio.h"
#include "io/input/footage_settings.h"

#include "io/output/output_settings.h"
#include "job/shot/presets.h"
#include "job/shot/scene_keys.h"
#include "light/environment/environment.h"
#include "light/environment/weather_settings.h"
#include "light/optics/pane_view.h"
#include "light/optics/window.h"
#include "light/render/post/effects.h"
#include "light/render/settings.h"
#include "water/simulation/clock.h"
#include "water/simulation/cyclic_time.h"
#include "water/simulation/settings.h"
#include "water/surface/film_settings.h"
#include "water/surface/fog.h"

namespace rainshot {

class Document;

/// Every setting of a shot, as plain values. What they name is in `Assets`.
struct Shot {
    std::array<int, 2> resolution = {1920, 1080};
    FrameList frames = parse_frame_list("1-240");
    FrameRate rate;
    int seed = 1;
    bool loop = false;
    Preset preset = Preset::steady;
    std::vector<Pass> passes;
    CameraSettings camera;
    EffectSettings effects;
    FootageSettings plate;
    BackgroundSettings background;
    WindowSettings window;
    GlazingSettings glazing;
    RoomSettings room;
    WaterSettings water;
    WeatherSettings weather;
    FilmSettings film;
    FogSettings fog;
    SceneKeys scene;
    RenderSettings render;
    OcioSettings color;
    OutputSettings output;
    /// It is no key: it follows from `window` and the plate, once those are open.
    std::optional<FittedWindow> fitted_window;

    /// Whether it shows a scene with no window in front.
    bool scene_alone() const { return scene.present && !scene.behind_window(); }
    /// The key paths that mean nothing in a shot of this kind.
    std::vector<std::string_view> idle_keys() const;

    /// A loop goes on for ever, in both directions.
    int frame_shown_as(int number) const;

    RainClock clock() const { return {rate, water.rain.start_frame.value_or(1)}; }
    /// The time that repeats, if any does.
    std::optional<CyclicInterval> loop_interval() const;
    /// The fraction of a frame's time for which the shutter is open.
    double exposed_at(int frame) const { return render.shutter_angle.at(frame) / (2 * pi); }
    /// `passes`, and then any others that have files of their own.
    std::vector<Pass> all_passes() const;
    PaneView view_at(FrameTime time) const;
    /// The first and the last frame at which the camera moves or zooms. They are equal if it never
    /// does.
    std::array<double, 2> moving_frames() const;
    /// The view before the camera first moves, on which mattes and plates are laid.
    PaneView first_view() const { return view_at(moving_frames()[0]); }
    /// The part of the pane that the camera ever sees.
    Box seen_area() const;
    Box seen_area_at(double frame) const;
    /// See `ShapeSettings::least_radius`.
    double least_drawn_radius() const;
    Box glass() const;
    /// The patches of the glass whose water the camera ever sees.
    Box simulated_area() const;
    /// By key, the files that it may name besides pictures and scenes. Omitted ones are empty.
    std::vector<std::pair<std::string_view, std::filesystem::path>> side_files() const;
};

void describe(Schema& schema, Shot& shot);
/// The same after `extends`, which a Document resolves before there is a Shot.
void describe_shot_file(Schema& schema, Shot& shot);

/// The document's keys over `defaults`, with nothing opened or cross-checked.
Shot read_shot(const Document& document, Shot defaults = {});

/// The default of `rain.start_frame` for a plate that begins at `first`.
int start_frame_before(int first, FrameRate rate);

/// The document's keys over those of its preset.
Shot shot_with_preset(const Document& document);

}  // namespace rainshot
