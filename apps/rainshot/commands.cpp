#include "commands.h"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/core/text.h"
#include "base/params/document.h"
#include "base/params/edit.h"
#include "base/params/spelling.h"
#include "io/files/pending_file.h"
#include "job/commands/contact_sheet.h"
#include "job/commands/cuts.h"
#include "job/commands/dataset/dataset.h"
#include "job/commands/jobs.h"
#include "submit.h"

namespace rainshot {
namespace {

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

FrameList frames_in(const std::string& flag, std::string_view text) {
    return located({flag}, [&] { return parse_frame_list(text); });
}

RenderJob job_of(const Options& options) {
    return {.outputs = {options.outputs.begin(), options.outputs.end()},
            .quality = spelling::named<Quality>(options.quality, quality_names),
            .scale = options.scale,
            .resume = options.resume,
            .movies = options.movies,
            .report = options.stats.value_or("")};
}

/// The override that `--pass NAME=PATH` stands for. The path is text, not YAML.
std::string pass_override(const std::string& pass) {
    const size_t equals = pass.find('=');
    if (equals == std::string::npos || equals + 1 == pass.size())
        throw Error({"--pass"}, "expected NAME=PATH, such as mask=out/mask.####.png");
    return fmt::format("output.passes.{}={}", pass.substr(0, equals),
                       yaml_quoted(pass.substr(equals + 1)));
}

/// The overrides that `--vary KEY=A,B,C` stands for. Commas inside brackets and quotes belong to
/// their value, and `1-9` is each whole number.
std::vector<std::string> variations(const std::string& vary) {
    const size_t equals = vary.find('=');
    if (equals == std::string::npos)
        throw Error({"--vary"}, "expected KEY.PATH=A,B,C, such as seed=1-9");
    const std::string key = lower_case(trim(std::string_view(vary).substr(0, equals)));
    if (key == "frames") throw Error({"--vary"}, "use --frames to show several frames");
    if ((key + '.').starts_with("output.") && key != "output.highlights")
        throw Error({"--vary"}, fmt::format("a contact sheet is one file, so it has one {}", key));
    std::vector<std::string> overrides;
    for (const std::string& value : items_of(vary.substr(equals + 1), "--vary")) {
        const auto ends = split(value, '-');
        const bool range = ends.size() == 2 && parse_integer(ends[0]) && parse_integer(ends[1]);
        if (!range) overrides.push_back(vary.substr(0, equals + 1) + value);
        for (const int number : range ? frames_in("--vary", value) : FrameList()) {
            overrides.push_back(vary.substr(0, equals + 1) + std::to_string(number));
        }
    }
    if (overrides.empty() || overrides.size() > most_sheet_cells) {
        throw Error({"--vary"}, fmt::format("expected from 1 to {} values", most_sheet_cells));
    }
    return overrides;
}

/// The command line's overrides follow `overrides`.
OpenShot shot_of(const Options& options, std::vector<std::string> overrides = {}) {
    overrides.append_range(options.overrides);
    std::ranges::transform(options.passes, std::back_inserter(overrides), pass_override);
    return open_shot(options.input, overrides);
}

void ensure_an_output(RenderJob& job, const OpenShot& open, std::string_view extension) {
    if (job.outputs.empty() && open.shot.output.separate_passes().empty())
        job.outputs = {"out" / open.file.filename().replace_extension(extension)};
}

RenderJob animation_of(const Options& options, const OpenShot& open) {
    const Shot& shot = open.shot;
    RenderJob job = job_of(options);
    job.frames = options.frames ? frames_in("--frames", *options.frames) : shot.frames;
    if (job.outputs.empty()) job.outputs = shot.output.path;
    ensure_an_output(job, open, movie_extension(shot.output.codec));
    return job;
}

/// The shots that the command line names, and the job that renders them all.
std::pair<std::vector<OpenShot>, RenderJob> cuts_and_job_of(const Options& options) {
    std::vector cuts{shot_of(options)};
    for (const std::string& file : options.more_cuts) {
        Options cut = options;
        cut.input = file;
        cuts.push_back(shot_of(cut));
    }
    OpenShot whole = cuts.front();
    if (cuts.size() > 1) {
        const FrameList all = arrange_cuts(cuts);
        whole = cuts.front();
        // By default the movie is not named after one cut, whose own movie it would replace.
        whole.file = "sequence";
        whole.shot.frames = all;
    }
    return {std::move(cuts), animation_of(options, whole)};
}

}  // namespace

void render(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        const auto [cuts, job] = cuts_and_job_of(options);
        if (cuts.size() > 1) return render_cuts(cuts, job, stats, progress);
        render_shot(cuts.front(), job, stats, progress);
    });
}

void submit(const Options& options) {
    // --threads is for the jobs, not for this machine.
    Options here = options;
    here.threads.reset();
    run(here, [&](Stats& stats, Progress& progress) {
        const auto [cuts, job] = cuts_and_job_of(options);
        submit_shot(options, cuts, job, progress);
        stats.end_setup();
    });
}

void preview(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        // A preview must not overwrite the files that the shot delivers.
        std::vector<std::string> no_pass_files;
        no_pass_files.reserve(pass_names.size());
        for (const auto name : pass_names)
            no_pass_files.push_back(fmt::format("output.passes.{}=''", name));
        std::vector<Variant> variants;
        for (const std::string& variation :
             options.vary ? variations(*options.vary) : std::vector{std::string()}) {
            Options varied = options;
            if (options.vary) varied.overrides.push_back(variation);
            variants.push_back({shot_of(varied, no_pass_files), variation});
        }
        const OpenShot& open = variants.front().open;
        RenderJob job = job_of(options);
        job.frames = options.frames ? frames_in("--frames", *options.frames)
                                    : FrameList{options.frame.value_or(open.shot.frames.front())};
        ensure_an_output(job, open, ".png");

        std::optional<Crop> crop;
        if (const auto& at = options.crop; !at.empty()) crop = {at[0], at[1], at[2], at[3]};
        if (crop && crop->width * crop->height == 0) throw Error({"--crop"}, "the region is empty");
        if (!crop && variants.size() * job.frames.size() == 1)
            return render_shot(open, job, stats, progress);
        write_preview(variants, crop, job, stats, progress);
    });
}

void dataset(const Options& options) {
    const auto parts = split(options.shard, '/');
    const int64_t shard = parse_integer(parts.front()).value_or(0);
    const int64_t shards = parse_integer(parts.back()).value_or(0);
    if (parts.size() != 2 || shard < 1 || shard > shards || shards > max_frame_count)
        throw Error({"--shard"}, "expected I/N, such as 3/10, where I counts from 1");
    run(options, [&](Stats& stats, Progress& progress) {
        make_dataset(
            {options.input, options.overrides, options.images, options.outputs.front(),
             options.count, options.resume,
             spelling::named<Quality>(options.quality, quality_names), static_cast<int>(shard),
             static_cast<int>(shards), options.stats.value_or("")},
            stats, progress);
    });
}

void encode(const Options& options) {
    run(options, [&](Stats& stats, Progress& progress) {
        EncodeJob job{.frames = options.input,
                      .outputs = {options.outputs.begin(), options.outputs.end()},
                      .report = options.stats.value_or("")};
        if (options.fps)
            job.rate = located({"--fps"}, [&] { return FrameRate::parse(*options.fps); });
        Document settings = Document::parse("", "--set", {});
        for (const std::string& assignment : options.overrides) settings.set(assignment);
        settings.read([&](Schema& schema) {
            schema.section("output", job.settings, "");
            schema.section("color", job.color, "");
        });
        encode_sequence(job, stats, progress);
    });
}

}  // namespace rainshot
