#include "base/core/frame_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

struct Run {
    int first = 0;
    int last = 0;
};

Run parse_run(std::string_view item, std::string_view whole_list) {
    const auto frame = [&](std::string_view digits) {
        const auto number = parse_integer(trim(digits));
        if (!number || *number < 0 || *number > max_frame_number) {
            throw Error(fmt::format("{} is not a list of frames from 0 to {}, such as 1-48,60",
                                    in_quotes(whole_list), max_frame_number));
        }
        return static_cast<int>(*number);
    };
    const size_t dash = item.find('-');
    const int first = frame(item.substr(0, dash));
    const int last = dash == std::string_view::npos ? first : frame(item.substr(dash + 1));
    if (last < first) {
        throw Error(fmt::format("the frames {0}-{1} run backwards; write {1}-{0}", first, last));
    }
    return {first, last};
}

}  // namespace

FrameList parse_frame_list(std::string_view text) {
    std::vector<Run> runs;
    for (const std::string_view item : split(text, ',')) runs.push_back(parse_run(item, text));
    std::ranges::sort(runs, {}, &Run::first);

    int count = 0;
    int unlisted = 0;
    for (Run& run : runs) {
        run.first = std::max(run.first, unlisted);  // Overlaps count once.
        unlisted = std::max(run.first, run.last + 1);
        count += unlisted - run.first;
    }
    if (count > max_frame_count) {
        throw Error(fmt::format("{} is {} frames; the most is {}", in_quotes(text), count,
                                max_frame_count));
    }

    FrameList frames;
    frames.reserve(count);
    for (const Run& run : runs) {
        for (int frame = run.first; frame <= run.last; ++frame) frames.push_back(frame);
    }
    return frames;
}

std::string frame_list_text(const FrameList& frames) {
    std::string text;
    for (size_t first = 0; first < frames.size();) {
        size_t last = first;
        while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) ++last;
        text += fmt::format("{}{}", text.empty() ? "" : ",", frames[first]);
        if (last > first) text += fmt::format("-{}", frames[last]);
        first = last + 1;
    }
    return text;
}

}  // namespace rainshot
