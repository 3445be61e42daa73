#include "job/commands/loop_checks.h"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/error.h"
#include "io/formats/open_sink.h"

namespace rainshot {
namespace {

bool encodes_a_movie(const Shot& shot, const RenderJob& job) {
    const auto movie = [](const auto& path) { return !path.empty() && is_movie(path); };
    return (job.movies == MovieStep::encode || job.movies == MovieStep::join) &&
           (std::ranges::any_of(job.outputs, movie) ||
            std::ranges::any_of(shot.output.pass_files, movie));
}

}  // namespace

void check_loop(const OpenShot& open, const RenderJob& job, Progress& progress) {
    const Shot& shot = open.shot;
    if (!shot.loop) return;
    const auto period = static_cast<int>(shot.frames.size());
    const auto asked = static_cast<int>(job.frames.size());
    const bool whole = asked % period == 0 && job.frames.back() - job.frames.front() + 1 == asked;
    if (shot.output.duration && !whole && encodes_a_movie(shot, job)) {
        throw Error({open.file.string()},
                    fmt::format("output.duration_s repeats the whole loop, frames {}, and not {}; "
                                "leave out --frames or the duration",
                                frame_list_text(shot.frames), frame_list_text(job.frames)));
    }

    if (!open.plate) return;
    const std::optional<Clip>& clip = open.plate->clip();
    if (!clip || asked == 1) return;
    const int length = clip->last - clip->first + 1;
    const bool fits = shot.plate.run_out == RunOut::loop
                          ? period % length == 0
                          : length == 1 || (period == length && shot.frames.front() == clip->first);
    if (fits) return;
    progress.say(fmt::format(
        "the plate has {} frames and the loop {}, so the background will jump where the loop "
        "starts again; set frames to {}-{}, or to a multiple of that with background.run_out: loop",
        length, period, clip->first, clip->last));
}

}  // namespace rainshot
