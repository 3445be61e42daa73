#include "job/commands/fingerprints.h"

#include <fmt/format.h>

#include <map>

#include "base/params/writer.h"
#include "io/color/standard_spaces.h"
#include "io/files/digest.h"
#include "job/commands/source_digest.h"

namespace rainshot {
namespace {

/// Files count by their contents. The plate, colour and output are accounted for elsewhere.
std::string settings_of(Shot shot) {
    std::vector<std::string_view> omitted = shot.idle_keys();
    omitted.insert(omitted.end(), {"background.image", "color", "output"});
    if (!shot.loop) omitted.emplace_back("frames");
    std::string text = yaml_of([&](Schema& schema) { describe(schema, shot); }, omitted,
                               [](const auto& file) { return digest_of_file(file); });
    if (shot.open_scene) {
        for (const auto& file : shot.open_scene->files) text += digest_of_file(file);
    }
    return text;
}

std::string colour_of(const Shot& shot) {
    const std::string& space = shot.plate.colour_space;
    const bool from_config = shot.footage && !space.empty() && !colour_space_named(space);
    return fmt::format("{} {}", from_config ? Ocio(shot.color).identity_of_space(space) : "",
                       shot.color.names_view() ? Ocio(shot.color).identity_of_view() : "");
}

/// By frame number.
std::map<int, std::string> plate_digests(const Shot& shot, const FrameList& frames,
                                         Progress& progress) {
    const std::vector files = shot.footage->files();
    std::vector<std::string> of_file(files.size());
    std::map<int, std::string> of_frame;
    for (const int number : frames) {
        progress.update("plate", static_cast<double>(of_frame.size()),
                        static_cast<double>(frames.size()));
        const size_t index = shot.footage->file_index(shot.frame_shown_as(number));
        if (of_file[index].empty()) of_file[index] = digest_of_file(files[index]);
        of_frame[number] = of_file[index];
    }
    return of_frame;
}

}  // namespace

FrameFingerprint fingerprints_of(const Shot& shot, Quality quality, const Delivery& delivery,
                                 bool pixels, Progress& progress) {
    const std::string drops = digest_of(fmt::format("{}\n{}", source_digest(), settings_of(shot)));
    const std::string picture =
        fmt::format("{} {}x{} {}", quality_names.at(static_cast<size_t>(quality)), delivery.width,
                    delivery.height, digest_of(colour_of(shot)));
    const auto plates = std::make_shared<std::map<int, std::string>>();
    if (pixels && shot.footage) *plates = plate_digests(shot, delivery.frames, progress);
    return [drops, picture, plates](int number, Content content) {
        std::string text = fmt::format("{} {}", drops, number);
        if (content == Content::pixels)
            text += fmt::format(" {} {}", picture, plates->empty() ? "" : plates->at(number));
        return digest_of(text);
    };
}

}  // namespace rainshot
