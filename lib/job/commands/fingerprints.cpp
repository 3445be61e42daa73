#include "job/commands/fingerprints.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/core/random.h"
#include "base/params/writer.h"
#include "io/files/digest.h"
#include "job/commands/source_digest.h"
#include "job/pipeline/matte.h"

namespace rainshot {
namespace {

constexpr std::string_view rain_matte = "rain.matte";

/// Files count by their contents. Footage, colour and output are accounted for elsewhere.
std::string settings_of(const OpenShot& open) {
    Shot shot = open.shot;
    std::vector<std::string_view> omitted = shot.idle_keys();
    omitted.insert(omitted.end(), {"background.image", "color", "output"});
    for (const auto& [key, footage] : open.side_footage) omitted.push_back(key);
    if (!shot.loop) omitted.emplace_back("frames");
    std::string text = yaml_of([&](Schema& schema) { describe(schema, shot); }, omitted,
                               [](const auto& file) { return digest_of_file(file); });
    for (const SignedFile& file : open.scene_files) text += digest_of_file(file.path);
    // An inherited matte lies under a camera that the shot's own keys do not describe.
    for (const auto& view : {open.assets.rain_matte_view, open.assets.fog_wipe_view})
        text += view ? fmt::format(" {}", identity_of(*view)) : " own";
    if (const auto& window = shot.fitted_window) {
        const Box seen = shot.seen_area();
        text +=
            fmt::format(" {}", hash_of(window->plate_size.x(), window->plate_size.y(), seen.low.x(),
                                       seen.low.y(), seen.high.x(), seen.high.y()));
    }
    // The rain of any frame depends on every earlier picture of its matte.
    if (const auto matte = open.side_footage.find(rain_matte); matte != open.side_footage.end()) {
        text += std::to_string(matte->second->span()[0]);
        for (const SignedFile& file : matte->second->files()) text += digest_of_file(file.path);
    }
    return text;
}

std::string colour_of(const OpenShot& open) {
    const OcioSettings& color = open.shot.color;
    return fmt::format("{} {}", open.plate ? open.plate->space_identity() : "",
                       color.names_view() ? Ocio(color).identity_of_view() : "");
}

/// The pictures that one frame shows.
struct FramePictures {
    std::vector<const SignedFile*> files;
    std::string digests;
};

/// By frame number.
std::map<int, FramePictures> pictures_of(const OpenShot& open, const FrameList& frames,
                                         Progress& progress) {
    auto all = open.side_footage;
    if (open.plate) all["background.image"] = open.plate;
    std::map<const SignedFile*, std::string> digests;
    std::map<int, FramePictures> of_frame;
    for (const int number : frames) {
        progress.update("plate", static_cast<double>(of_frame.size()),
                        static_cast<double>(frames.size()));
        FramePictures& pictures = of_frame[number];
        for (const auto& [key, footage] : all) {
            const SignedFile* file =
                &footage->files()[footage->file_index(open.shot.frame_shown_as(number))];
            if (!digests.contains(file)) digests[file] = digest_of_file(file->path);
            pictures.files.push_back(file);
            // A sequence may gain handles, but a movie that starts elsewhere shows other pictures.
            const bool movie = footage->clip() && footage->clip()->movie;
            pictures.digests +=
                fmt::format(" {} {} {}", key, digests[file], movie ? footage->clip()->first : 0);
        }
        pictures.digests = digest_of(pictures.digests);
    }
    return of_frame;
}

}  // namespace

FrameFingerprint fingerprints_of(const OpenShot& open, const RenderRequest& request,
                                 Progress& progress) {
    const std::string drops = digest_of(fmt::format("{}\n{}", source_digest(), settings_of(open)));
    const std::string picture =
        fmt::format("{} {}x{} {}", quality_names.at(static_cast<size_t>(request.quality)),
                    request.resolution[0], request.resolution[1], digest_of(colour_of(open)));
    const auto pictures = std::make_shared<std::map<int, FramePictures>>();
    if (request.pixels) *pictures = pictures_of(open, request.frames, progress);
    return [drops, picture, pictures, &open](int number, Content content) {
        const auto any_changed = [](const auto& files) {
            return std::ranges::any_of(files, &SignedFile::changed);
        };
        std::string text = fmt::format("{} {}", drops, number);
        bool changed =
            any_changed(open.scene_files) || any_changed(open.side_files) ||
            (open.assets.rain_matte && any_changed(open.side_footage.at(rain_matte)->files()));
        if (content == Content::pixels) {
            text += picture + pictures->at(number).digests;
            changed = changed || any_changed(pictures->at(number).files);
        }
        return digest_of(changed ? "made from a file that changed meanwhile" + text : text);
    };
}

}  // namespace rainshot
