#include <fmt/format.h>

#include <numeric>

#include "core/data_folder.h"
#include "core/text.h"
#include "import/import.h"
#include "params/document.h"
#include "shot/limits.h"
#include "shot/shot.h"

namespace rainshot {
namespace {

constexpr double longest_loop = 600;

/// A scene file stands for a shot that names it and says no more.
Document document_in(const std::filesystem::path& file) {
    if (!is_importable(file)) return Document::load(file);
    Document document = Document::parse("", file.string(), {});
    document.set_text("scene.file", file.string());
    return document;
}

void open_footage(Shot& shot, const Document& document) {
    if (shot.plate.image.empty()) shot.plate.image = data_folder() / "assets/street.exr";
    const Location where = document.where("background.image");
    if (!located(where, [&] { return names_footage(shot.plate.image); }))
        require_file(shot.plate.image, where);
    const auto space = located(document.where("background.color_space"),
                               [&] { return colour_override(shot.plate, shot.color); });
    shot.footage = std::make_shared<Footage>(
        shot.plate, space, document.has("fps") ? std::optional(shot.rate) : std::nullopt);
}

void take_defaults_from(const Clip& clip, Shot& shot, const Document& document) {
    if (!document.has("resolution")) shot.resolution = clip.size;
    if (!document.has("fps")) shot.rate = clip.rate.value_or(shot.rate);
    if (!document.has("frames")) {
        shot.frames.resize(clip.last - clip.first + 1);
        std::iota(shot.frames.begin(), shot.frames.end(), clip.first);
    }
    // An HDR movie that happens to be 2:1 is seldom a panorama.
    if (clip.movie && shot.background.projection == Projection::automatic) {
        shot.background.projection = Projection::plate;
    }
}

void take_defaults_from(const OpenScene& scene, Shot& shot, const Document& document) {
    if (!document.has("resolution")) shot.resolution = scene.resolution.value_or(shot.resolution);
    if (!document.has("frames") && !scene.tracer.animated()) shot.frames = {1};
}

void refuse_keys_idle_with_a_scene(const Shot& shot, const Document& document) {
    const std::string_view why =
        shot.scene_alone() ? "for a scene alone; background.own_scene: true puts a window in front"
                           : "when the background is a scene";
    const auto refuse = [&](std::string_view key) {
        throw Error(document.where(key), fmt::format("{} means nothing {}", in_quotes(key), why));
    };
    for (const std::string_view key : shot.idle_keys()) {
        if (document.has(key)) refuse(key);
    }
    if (shot.scene_alone() && !shot.output.separate_passes().empty()) refuse("output.passes");
}

/// What no key's own range can rule out.
void check(const Shot& shot, const Document& document) {
    // An error points at the first of `keys` that the user wrote.
    const auto refuse_if = [&](bool wrong, const std::vector<std::string>& keys,
                               const std::string& cause) {
        if (!wrong) return;
        const auto key =
            std::ranges::find_if(keys, [&](const auto& each) { return document.has(each); });
        throw Error(document.where(key == keys.end() ? *keys.begin() : *key), cause);
    };
    const WaterSettings& water = shot.water;

    for (const auto& [key, file] : {std::pair{"drops.file", water.drops.file},
                                    {"rain.matte", water.rain.matte},
                                    {"fog.wipe", shot.fog.wipe},
                                    {"background.surround", shot.background.surround},
                                    {"room.image", shot.room.image},
                                    {"output.audio", shot.output.audio}}) {
        if (!file.empty()) require_file(file, document.where(key));
    }
    refuse_if(shot.camera.distance.lowest() <= shot.glazing.thickness,
              {"camera.distance_mm", "pane.thickness_mm"},
              "the camera is inside the glass: camera.distance_mm must exceed pane.thickness_mm");
    refuse_if(shot.camera.blur && shot.camera.focus, {"camera.blur_percent"},
              "camera.blur_percent keeps the drops in focus, so it cannot go with camera.focus_mm");
    refuse_if(water.pane.receding_angle >= water.pane.advancing_angle,
              {"pane.receding_angle_deg", "pane.advancing_angle_deg"},
              "pane.receding_angle_deg must be less than pane.advancing_angle_deg");
    refuse_if(water.drops.frozen && water.drops.file.empty(), {"drops.frozen"},
              "frozen drops come from drops.file, which is not set");
    refuse_if(water.drops.frozen && !water.heroes.empty(), {"heroes"},
              "heroes move, so they cannot be among frozen drops");

    const Box area = shot.simulated_area();
    for (size_t i = 0; i < water.heroes.size(); ++i) {
        const HeroSettings& hero = water.heroes[i];
        const auto key = [&](std::string_view name) {
            return fmt::format("heroes.{}.{}", i, name);
        };
        refuse_if(!area.contains({hero.position[0], hero.position[1]}), {key("position_mm")},
                  fmt::format("the hero is off the pane, which reaches {:.0f} mm to each side and "
                              "{:.0f} mm up and down",
                              area.high.x() / unit::mm, area.high.y() / unit::mm));
        refuse_if(hero.release_frame && *hero.release_frame < hero.land_frame,
                  {key("release_frame")}, "a hero cannot let go before its land_frame");
        refuse_if(!hero.release_frame && !hero.path.empty(), {key("path_mm")},
                  "a hero needs a release_frame to follow its path");
    }

    const auto count = static_cast<int>(shot.frames.size());
    refuse_if(shot.loop && shot.frames.back() - shot.frames.front() + 1 != count, {"frames"},
              "a loop needs one unbroken range of frames");
    const double period = shot.rate.time_of(count + 1);
    refuse_if(shot.loop && (period < 0.5 || period > longest_loop), {"frames", "loop"},
              fmt::format("a loop lasts from 0.5 to {} seconds, not {:.3g}", longest_loop, period));

    // The first frame alone, so that a shot too long to render whole can still be previewed.
    if (const auto excess = first_excess(shot, shot.resolution, {shot.frames.front()}))
        refuse_if(true, excess->keys, excess->cause);
}

}  // namespace

Shot load_shot(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    Document own = document_in(file);
    for (const std::string& assignment : overrides) own.set(assignment);
    Document whole = own;
    whole.underlay(Document::parse(keys_of(read_shot(own).preset), "preset", {}));

    Shot shot = read_shot(whole);
    shot.file = file;
    shot.open_scene = open_scene(own, shot.scene);
    if (shot.open_scene) {
        refuse_keys_idle_with_a_scene(shot, own);
        if (shot.scene_alone()) take_defaults_from(*shot.open_scene, shot, own);
    } else {
        open_footage(shot, own);
        if (const auto& clip = shot.footage->clip()) take_defaults_from(*clip, shot, own);
    }
    check(shot, own);
    return shot;
}

}  // namespace rainshot
