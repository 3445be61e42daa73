#include "job/commands/resume.h"

#include <fmt/format.h>

#include <set>

namespace rainshot {

std::string Survey::text() const {
    const auto count = [&](FileState state) { return files.contains(state) ? files.at(state) : 0; };
    return fmt::format("files: {} kept, {} missing, {} damaged, {} stale; frames to do: {}",
                       count(FileState::current), count(FileState::missing),
                       count(FileState::damaged), count(FileState::stale), frames.size());
}

Survey resume(std::span<const std::unique_ptr<FrameSink>> sinks) {
    Survey survey;
    std::set<int> needed;
    for (const auto& sink : sinks) {
        for (const int number : sink->resume(survey.files)) needed.insert(number);
    }
    survey.frames.assign(needed.begin(), needed.end());
    return survey;
}

}  // namespace rainshot
