#include "commands.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "media/pending_file.h"
#include "params/document.h"
#include "pipeline/jobs.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// Runs a job on the threads asked for, and reports on it.
template <class Job>
void run(const Options& options, Job job) {
    const int threads = options.threads.value_or(tbb::this_task_arena::max_concurrency());
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute([&] {
        Stats stats;
        std::optional<PendingFile> report;
        if (options.stats) report.emplace(*options.stats);
        Progress progress(stderr);
        job(stats, progress);
        if (!report) return;
        report->write(stats.json());
        report->commit();
    });
}

template <class Parse>
auto parsed(const std::string& flag, const std::string& text, Parse parse) {
    try {
        return parse(text);
    } catch (const Error& error) {
        throw Error({flag}, error.what());
    }
}

RenderJob job_of(const Options& options) {
    const auto* quality = std::ranges::find(quality_names, options.quality);
    return {.outputs = {options.outputs.begin(), options.outputs.end()},
            .quality = static_cast<Quality>(quality - quality_names.begin()),
            .scale = options.scale};
}

fs::path default_output(const Shot& shot, const char* extension) {
    return "out" / shot.file.filename().replace_extension(extension);
}

}  // namespace

void render(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        const Shot shot = load_shot(options.input, options.overrides);
        RenderJob job = job_of(options);
        job.frames =
            options.frames ? parsed("--frames", *options.frames, parse_frame_list) : shot.frames;
        if (job.outputs.empty()) job.outputs = shot.output.path;
        if (job.outputs.empty()) job.outputs = {default_output(shot, ".mp4")};
        render_shot(shot, job, stats, progress);
    });
}

void preview(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        const Shot shot = load_shot(options.input, options.overrides);
        RenderJob job = job_of(options);
        job.frames = {options.frame.value_or(shot.frames.front())};
        if (job.outputs.empty()) job.outputs = {default_output(shot, ".png")};
        render_shot(shot, job, stats, progress);
    });
}

void encode(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        EncodeJob job{.frames = options.input,
                      .outputs = {options.outputs.begin(), options.outputs.end()}};
        if (options.fps) job.rate = parsed("--fps", *options.fps, FrameRate::parse);
        Document settings = Document::parse("", "--set", {});
        for (const std::string& assignment : options.overrides) settings.set(assignment);
        settings.read([&](Schema& schema) { schema.section("output", job.settings, ""); });
        encode_sequence(job, stats, progress);
    });
}

}  // namespace rainshot
