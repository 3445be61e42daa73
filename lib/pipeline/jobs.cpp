#include "pipeline/jobs.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "pipeline/sequence_source.h"
#include "pipeline/shot_source.h"

namespace rainshot {
namespace {

bool any_holds(const std::vector<std::filesystem::path>& outputs, Content content) {
    return std::ranges::any_of(outputs,
                               [&](const auto& path) { return content_of(path) == content; });
}

}  // namespace

void render_shot(const Shot& shot, const RenderJob& job, Stats& stats, Progress& progress) {
    const auto scaled = [&](int pixels) {
        return std::max(1, static_cast<int>(std::lround(pixels * job.scale)));
    };
    const Delivery delivery{scaled(shot.resolution[0]),
                            scaled(shot.resolution[1]),
                            shot.rate,
                            job.frames,
                            tbb::this_task_arena::max_concurrency(),
                            shot.inputs()};
    const auto sinks = open_sinks(job.outputs, delivery, shot.output);
    ShotSource source(shot, {job.quality,
                             {delivery.width, delivery.height},
                             any_holds(job.outputs, Content::pixels),
                             any_holds(job.outputs, Content::drops)});
    deliver(source, sinks, delivery, stats, progress);
}

void encode_sequence(const EncodeJob& job, Stats& stats, Progress& progress) {
    if (any_holds(job.outputs, Content::drops)) throw Error("pictures hold no drop table to write");
    const Sequence sequence = find_sequence(job.frames);
    SequenceSource source(sequence);
    const FrameRate rate = job.rate ? *job.rate : recorded_rate(sequence).value_or(FrameRate());
    const Delivery delivery{source.width(),
                            source.height(),
                            rate,
                            sequence.frames,
                            tbb::this_task_arena::max_concurrency(),
                            sequence.files};
    deliver(source, open_sinks(job.outputs, delivery, job.settings), delivery, stats, progress);
}

}  // namespace rainshot
