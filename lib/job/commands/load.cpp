#include <numeric>

#include "base/core/data_folder.h"
#include "base/core/text.h"
#include "base/params/document.h"
#include "io/scenes/import.h"
#include "job/shot/check.h"
#include "job/shot/shot.h"

namespace rainshot {
namespace {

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
