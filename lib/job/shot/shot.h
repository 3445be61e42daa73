#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"
#include "io/formats/footage.h"
#include "io/output/audio_source.h"
#include "io/output/output_settings.h"
#include "job/shot/presets.h"
#include "job/shot/scene_keys.h"
#include "light/render/renderer.h"
#include "water/simulation/settings.h"

namespace rainshot {

/// Every setting of a shot.
struct Shot {
    std::array<int, 2> resolution = {1920, 1080};
    FrameList frames = parse_frame_list("1-240");
    FrameRate rate;
    int seed = 1;
    bool loop = false;
    Preset preset = Preset::steady;
    std::vector<Pass> passes;
    CameraSettings camera;
    FootageSettings plate;
    BackgroundSettings background;
    GlazingSettings glazing;
    RoomSettings room;
    WaterSettings water;
    FogSettings fog;
    SceneKeys scene;
    RenderSettings render;
    OcioSettings color;
    OutputSettings output;

    /// Not a key: the file that the shot was read from.
    std::filesystem::path file;
    /// Not a key: what `plate` names, which `load_shot` opens unless there is a scene.
    std::shared_ptr<const Footage> footage;
    /// Not a key: what `scene` describes, if anything.
    std::shared_ptr<const OpenScene> open_scene;

    /// Whether it shows a scene with no window in front.
    bool scene_alone() const { return open_scene && !scene.behind_window(); }
    /// The key paths that mean nothing in a shot of this kind.
    std::vector<std::string_view> idle_keys() const;

    /// A loop goes on for ever, in both directions.
    int frame_shown_as(int number) const;
    /// Refuses at once, naming them, any of `numbers` that the plate has no picture for.
    void require_plate(const FrameList& numbers) const;

    Camera camera_at(double frame) const;
    /// The part of the pane that fills the frame, at the widest that the camera ever sees it.
    Box seen_area() const;
    Box simulated_area() const;
    /// By key, the plain files that it may name besides its plate or scene. Omitted ones are empty.
    std::vector<std::pair<std::string_view, std::filesystem::path>> side_files() const;
    /// Every file that the shot reads.
    std::vector<std::filesystem::path> inputs() const;
    /// `output.audio`, or else the sound of a movie plate.
    std::optional<AudioSource> audio() const;
};

void describe(Schema& schema, Shot& shot);

/// The document's keys over `defaults`, with nothing opened or cross-checked.
Shot read_shot(const Document& document, Shot defaults = {});

/// Reads a shot, or a `.rt` or `.json` scene as one, applies `key.path=VALUE` overrides and its
/// preset, and checks it. A movie or a sequence supplies the size, rate and frames that the shot
/// omits.
Shot load_shot(const std::filesystem::path& file, const std::vector<std::string>& overrides);

}  // namespace rainshot
