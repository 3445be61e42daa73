#include "job/commands/cuts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "base/params/writer.h"

namespace rainshot {
namespace {

FrameList common_to(const FrameList& some, const FrameList& others) {
    FrameList both;
    std::ranges::set_intersection(some, others, std::back_inserter(both));
    return both;
}

/// As text, by name.
std::map<std::string_view, std::string> shared_settings(const OpenShot& open) {
    Shot shot = open.shot;
    const auto text_of = [](auto& settings) {
        return yaml_of([&](Schema& schema) { describe(schema, settings); });
    };
    std::string passes;
    for (const Pass pass : shot.passes) passes += fmt::format("{} ", info_of(pass).name);
    const auto audio = open.audio();
    const bool from_plate = audio && shot.output.audio.empty() && !shot.output.mute;
    return {{"resolution", fmt::format("{}", shot.resolution)},
            {"fps", shot.rate.text()},
            {"passes", passes},
            {"color", text_of(shot.color)},
            {"output", text_of(shot.output)},
            {"sound, which here is a plate's unless output.audio or output.mute is set",
             from_plate
                 ? fmt::format("{} {}", weakly_canonical(audio->file).string(), audio->first_frame)
                 : ""}};
}

}  // namespace

FrameList arrange_cuts(std::vector<OpenShot>& cuts) {
    std::ranges::stable_sort(cuts, {}, [](const OpenShot& cut) { return cut.shot.frames.front(); });
    const auto first = shared_settings(cuts.front());
    FrameList all;
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        const Location where{cut->file.string()};
        if (cut->shot.loop) throw Error(where, "a cut of a sequence cannot be a loop");
        for (auto earlier = cuts.begin(); earlier != cut; ++earlier) {
            const FrameList both = common_to(earlier->shot.frames, cut->shot.frames);
            if (both.empty()) continue;
            throw Error(where, fmt::format("{} also has frames {}; cuts share one clock, so give "
                                           "each its own `frames`",
                                           earlier->file.string(), frame_list_text(both)));
        }
        for (const auto& [name, text] : shared_settings(*cut)) {
            if (text == first.at(name)) continue;
            throw Error(where, fmt::format("this cut and {} must have the same {}",
                                           cuts.front().file.string(), name));
        }
        all.append_range(cut->shot.frames);
    }
    std::ranges::sort(all);
    return all;
}

std::vector<FrameList> frames_by_cut(std::span<const OpenShot> cuts, const FrameList& frames) {
    std::vector<FrameList> shares;
    FrameList left = frames;
    for (const OpenShot& cut : cuts) {
        const FrameList& share = shares.emplace_back(common_to(cut.shot.frames, frames));
        std::erase_if(left, [&](int number) { return std::ranges::binary_search(share, number); });
    }
    if (!left.empty()) throw Error({"--frames"}, "no cut has frames " + frame_list_text(left));
    return shares;
}

}  // namespace rainshot
