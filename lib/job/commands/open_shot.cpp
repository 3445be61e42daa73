#include "job/commands/open_shot.h"

#include <numeric>
#include <set>

#include "base/core/data_folder.h"
#include "base/core/text.h"
#include "base/params/document.h"
#include "io/scenes/import.h"
#include "io/tables/drop_table.h"
#include "job/commands/open_scene.h"
#include "job/commands/open_window.h"
#include "job/shot/check.h"
#include "job/shot/limits.h"

namespace rainshot {
namespace {

void require_footage(const std::filesystem::path& file, const Location& where) {
    if (!located(where, [&] { return names_footage(file); })) require_file(file, where);
}

Shared<Footage> open_plate(Shot& shot, const Document& document) {
    require_footage(shot.plate.image, document.where("background.image"));
    const auto space = located(document.where("background.color_space"),
                               [&] { return colour_override(shot.plate, shot.color); });
    return std::make_shared<Footage>(shot.plate, space,
                                     document.has("fps") ? std::optional(shot.rate) : std::nullopt);
}

void take_defaults_from(const Clip& clip, Shot& shot, const Document& document) {
    if (!document.has("resolution")) shot.resolution = clip.size;
    if (!document.has("fps")) shot.rate = clip.rate.value_or(shot.rate);
    if (!document.has("frames")) {
        shot.frames.resize(clip.last - clip.first + 1);
        std::ranges::iota(shot.frames, clip.first);
    }
    if (!shot.water.rain.start_frame)
        shot.water.rain.start_frame = start_frame_before(clip.first, shot.rate);
}

void take_defaults_from(const OpenScene& scene, Shot& shot, const Document& document) {
    if (!document.has("resolution")) shot.resolution = scene.resolution.value_or(shot.resolution);
    if (!document.has("frames") && !scene.asset.tracer->animated()) shot.frames = {1};
}

/// The shot as the file that sets `key` has it. What that key names is placed and timed by this,
/// so that it is the same in every cut that extends the file.
Shot shot_that_sets(std::string_view key, const OpenShot& open, const Document& document) {
    const Document* base = document.base_that_sets(key);
    if (base == nullptr) return open.shot;
    Shot shot = shot_with_preset(*base);
    if (open.plate) {
        if (const auto& clip = open.plate->clip()) take_defaults_from(*clip, shot, *base);
    }
    if (open.shot.fitted_window) {
        shot.resolution = open.shot.resolution;
        shot.camera = open.shot.camera;
        shot.fitted_window = open.shot.fitted_window;
    }
    return shot;
}

/// A movie starts when the plate does, and footage that runs out holds its nearest frame. The shot
/// is checked as soon as its window has given it a camera.
void open_side_files(OpenShot& open, const Document& document) {
    const Shot& shot = open.shot;
    const bool moving_plate = open.plate && open.plate->clip();
    const auto open_footage = [&](std::string_view key,
                                  const std::filesystem::path& file) -> Shared<Footage> {
        if (file.empty()) return nullptr;
        require_footage(file, document.where(key));
        const int first_frame = moving_plate ? open.plate->clip()->first
                                             : shot_that_sets(key, open, document).frames.front();
        const FootageSettings settings{
            .image = file, .first_frame = first_frame, .run_out = RunOut::hold};
        return open.side_footage[key] =
                   std::make_shared<Footage>(settings, std::nullopt, shot.rate);
    };
    Assets& assets = open.assets;
    assets.surround = open_footage("background.surround", shot.background.surround);
    assets.room = open_footage("room.image", shot.room.image);
    assets.rain_matte = open_footage("rain.matte", shot.water.rain.matte);
    assets.fog_wipe = open_footage("fog.wipe", shot.fog.wipe);
    assets.window_matte = open_footage("window.matte", shot.window.matte);
    assets.outside = open_footage("window.outside", shot.window.outside);
    assets.depth = open_footage("weather.depth", shot.weather.depth);
    if (shot.window.present()) {
        fit_window(open.shot, assets, document);
    } else if (assets.outside || shot.window.width) {
        throw Error(document.where("window"), "a window needs corners, a track or a matte");
    }
    check(shot, document);
    const auto inherited_view = [&](std::string_view key) -> std::optional<PaneProjection> {
        if (document.base_that_sets(key) == nullptr) return std::nullopt;
        return shot_that_sets(key, open, document).first_view().projection();
    };
    assets.rain_matte_view = inherited_view("rain.matte");
    assets.fog_wipe_view = inherited_view("fog.wipe");
    open.first_audio_frame = shot_that_sets("output.audio", open, document).frames.front();
    if (const auto& table = shot.water.drops.file; !table.empty()) {
        assets.drops = read_drop_table(table);
        located({table.string()}, [&] { check_heaping(assets.drops); });
    }
}

}  // namespace

/// A scene file stands for a shot that names it and says no more.
Document document_in(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    if (!is_importable(file)) return Document::load(file, overrides);
    Document document = Document::parse("", file.string(), {});
    document.set_text("scene.file", file.string());
    for (const std::string& assignment : overrides) document.set(assignment);
    if (document.has(Document::extends_key))
        throw Error(document.where(Document::extends_key), "only a YAML shot can extend another");
    return document;
}

OpenShot open_shot(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    return open_shot(document_in(file, overrides), file, {});
}

OpenShot open_shot(const Document& document, const std::filesystem::path& file,
                   const Supplies& supplies) {
    OpenShot open{.shot = shot_with_preset(document),
                  .file = file,
                  .bases = document.bases(),
                  .drawn_keys = document.drawn_keys()};
    Shot& shot = open.shot;
    if (const auto scene = open_scene(document, shot.scene)) {
        if (supplies.background)
            throw Error({file.string()}, "this shot shows a 3D scene, so it takes no picture");
        open.assets.scene = scene->asset;
        open.scene_files = scene->files;
        refuse_keys_idle_with_a_scene(shot, document);
        if (shot.scene_alone()) take_defaults_from(*scene, shot, document);
    } else if (supplies.background) {
        open.assets.background = supplies.background;
        if (!document.has("resolution")) shot.resolution = supplies.background->size();
    } else {
        if (shot.plate.image.empty()) {
            shot.plate.image =
                (supplies.data_folder.empty() ? data_folder() : supplies.data_folder) /
                "assets/street.exr";
        }
        open.assets.background = open.plate = open_plate(shot, document);
        if (const auto& clip = open.plate->clip()) take_defaults_from(*clip, shot, document);
    }
    for (const auto& [key, side_file] : shot.side_files()) {
        if (side_file.empty()) continue;
        require_file(side_file, document.where(key));
        open.side_files.emplace_back(side_file);
    }
    open_side_files(open, document);
    open.plate_framing = where_first(
        document, {"background.field_of_view_deg", "background.pan_deg", "background.tilt_deg"});
    return open;
}

void OpenShot::require_plate(const FrameList& frames) const {
    if (!plate) return;
    std::set<int> shown;
    for (const int number : frames) shown.insert(shot.frame_shown_as(number));
    plate->require({shown.begin(), shown.end()});
}

std::vector<std::filesystem::path> OpenShot::inputs() const {
    std::vector files = bases;
    files.push_back(file);
    if (!shot.color.config.empty()) files.push_back(shot.color.config);
    if (const auto lut = shot.plate.lut(); !lut.empty()) files.push_back(lut);
    for (const SignedFile& each : plate ? plate->files() : scene_files) files.push_back(each.path);
    for (const SignedFile& each : side_files) files.push_back(each.path);
    for (const auto& [key, footage] : side_footage) {
        for (const SignedFile& each : footage->files()) files.push_back(each.path);
    }
    return files;
}

std::optional<AudioSource> OpenShot::audio() const {
    if (!shot.output.audio.empty()) return AudioSource{shot.output.audio, first_audio_frame};
    if (!plate) return std::nullopt;
    const std::optional<Clip>& clip = plate->clip();
    if (clip && clip->sound) return AudioSource{shot.plate.image, clip->first};
    return std::nullopt;
}

}  // namespace rainshot
