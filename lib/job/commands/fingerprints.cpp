#include "job/commands/fingerprints.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/params/writer.h"

#include "io/files/digest.h"
#include "job/commands/source_digest.h"

namespace rainshot {
namespace {

/// Files count by their contents. The plate, colour and output are accounted for elsewhere.
std::string settings_of(const OpenShot& open) {
    Shot shot = open.shot;
    std::vector<std::string_view> omitted = shot.idle_keys();
    omitted.insert(omitted.end(), {"background.image", "color", "output"});
    if (!shot.loop) omitted.emplace_back("frames");
    std::string text = yaml_of([&](Schema& schema) { describe(schema, shot); }, omitted,
                               [](const auto& file) { return digest_of_file(file); });
    for (const SignedFile& file : open.scene_files) text += digest_of_file(file.path);
    return text;
}

std::string colour_of(const OpenShot& open) {
    const OcioSettings& color = open.shot.color;
    return fmt::format("{} {}", open.plate ? open.plate->space_identity() : "",
                       color.names_view() ? Ocio(color).identity_of_view() : "");
}

struct PlateFrame {
    const SignedFile* file;
    std::string digest;
};

/// By frame number.
std::map<int, PlateFrame> plate_frames(const OpenShot& open, const FrameList& frames,
                                       Progress& progress) {
    const std::vector<SignedFile>& files = open.plate->files();
    std::vector<std::string> digests(files.size());
    std::map<int, PlateFrame> of_frame;
    for (const int number : frames) {
        progress.update("plate", static_cast<double>(of_frame.size()),
                        static_cast<double>(frames.size()));
        const size_t index = open.plate->file_index(open.shot.frame_shown_as(number));
        if (digests[index].empty()) digests[index] = digest_of_file(files[index].path);
        of_frame[number] = {&files[index], digests[index]};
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
    const auto plates = std::make_shared<std::map<int, PlateFrame>>();
    if (request.pixels && open.plate) *plates = plate_frames(open, request.frames, progress);
    return [drops, picture, plates, &open](int number, Content content) {
        std::string text = fmt::format("{} {}", drops, number);
        bool changed = std::ranges::any_of(open.scene_files, &SignedFile::changed) ||
                       std::ranges::any_of(open.side_files, &SignedFile::changed);
        if (content == Content::pixels) text += picture;
        if (content == Content::pixels && !plates->empty()) {
            text += plates->at(number).digest;
            changed = changed || plates->at(number).file->changed();
        }
        return digest_of(changed ? "made from a file that changed meanwhile" + text : text);
    };
}

}  // namespace rainshot
