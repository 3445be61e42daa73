#include "job/commands/jobs.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "base/core/error.h"
#include "base/params/writer.h"
#include "io/formats/open_sink.h"
#include "job/commands/blank_source.h"
#include "job/commands/cuts.h"
#include "job/commands/fingerprints.h"
#include "job/commands/loop_checks.h"
#include "job/commands/open_sinks.h"
#include "job/commands/plate_edge.h"
#include "job/commands/sequence_source.h"
#include "job/pipeline/cuts_source.h"
#include "job/pipeline/render_frames.h"
#include "job/shot/limits.h"

namespace rainshot {
namespace {

bool any_holds(const std::vector<std::filesystem::path>& outputs, Content content) {
    return std::ranges::any_of(outputs,
                               [&](const auto& path) { return content_of(path) == content; });
}

std::string resolved_yaml(Shot shot, Quality quality) {
    return fmt::format("# Rendered with --quality {}\n{}",
                       quality_names.at(static_cast<size_t>(quality)),
                       yaml_of([&](Schema& schema) { describe(schema, shot); }, shot.idle_keys()));
}

/// Also refuses what is too much to render.
RenderRequest request_of(const OpenShot& open, const RenderJob& job) {
    const Shot& shot = open.shot;
    const std::vector<Pass> separate = shot.output.separate_passes();
    RenderRequest request{.frames = job.frames,
                          .resolution = {scaled_size(shot.resolution[0], job.scale),
                                         scaled_size(shot.resolution[1], job.scale)},
                          .quality = job.quality,
                          .passes = shot.all_passes(),
                          .pixels = job.outputs.empty() ||
                                    any_holds(job.outputs, Content::pixels) || !separate.empty(),
                          .drops = job.with_drops || any_holds(job.outputs, Content::drops),
                          .region = job.region};
    if (shot.scene_alone() && request.drops)
        throw Error({open.file.string()}, "a scene alone has no drop table to write");
    if (const auto excess = first_excess(shot, request.resolution, job.frames))
        throw Error({open.file.string()}, excess->cause);
    if (request.pixels) {
        open.require_plate(job.frames);
        require_view_on_plate(open, job.frames, *job.reuse);
    }
    return request;
}

/// Its files are not sealed until it is given fingerprints, which cost a reading of every input.
Delivery delivery_of(const OpenShot& open, const RenderJob& job, const RenderRequest& request) {
    const Shot& shot = open.shot;
    return {.width = request.resolution[0],
            .height = request.resolution[1],
            .rate = shot.rate,
            .frames = job.frames,
            .threads = tbb::this_task_arena::max_concurrency(),
            .inputs = open.inputs(),
            .layers = shot.passes,
            .shot = resolved_yaml(shot, job.quality),
            .view = named_view(shot.color),
            .audio = open.audio(),
            .movies = job.movies,
            .report = job.report};
}

Delivery sealed_delivery_of(const OpenShot& open, const RenderJob& job,
                            const RenderRequest& request, Progress& progress) {
    check_loop(open, job, progress);
    Delivery delivery = delivery_of(open, job, request);
    delivery.fingerprint = fingerprints_of(open, request, progress);
    return delivery;
}

struct CutsPlan {
    std::vector<Cut> shown;
    Delivery delivery;
};

CutsPlan plan_of(std::span<const OpenShot> cuts, const RenderJob& job, Progress& progress) {
    const std::vector<FrameList> shares = frames_by_cut(cuts, job.frames);
    std::vector<Cut> shown;
    std::vector<FrameFingerprint> fingerprints;
    std::vector<std::filesystem::path> inputs;
    std::string shots;
    for (size_t i = 0; i < cuts.size(); ++i) {
        const OpenShot& open = cuts[i];
        inputs.append_range(open.inputs());
        shots += (i == 0 ? "" : "---\n") + resolved_yaml(open.shot, job.quality);
        if (shares[i].empty()) continue;
        RenderJob share = job;
        share.frames = shares[i];
        shown.push_back({&open.shot, &open.assets, request_of(open, share)});
        fingerprints.push_back(fingerprints_of(open, shown.back().request, progress));
    }
    Delivery delivery = delivery_of(cuts.front(), job, shown.front().request);
    delivery.inputs = std::move(inputs);
    delivery.shot = std::move(shots);
    delivery.fingerprint = [shown, fingerprints](int number, Content content) {
        const auto cut =
            std::ranges::find_if(shown, [&](const Cut& each) { return each.shows(number); });
        return fingerprints.at(cut - shown.begin())(number, content);
    };
    return {std::move(shown), std::move(delivery)};
}

Remainder remainder_for(const Shot& shot, const RenderJob& job, Delivery delivery) {
    const auto survey = [&](MovieStep step) {
        delivery.movies = step;
        return resume(open_sinks(job.outputs, delivery, shot.output));
    };
    const bool movies = !survey(MovieStep::join).frames.empty();
    return {survey(movies ? MovieStep::store : MovieStep::skip), movies};
}

void write_outputs(const Shot& shot, const RenderJob& job, Delivery delivery,
                   const std::function<std::unique_ptr<FrameSource>()>& make_source, Stats& stats,
                   Progress& progress) {
    const bool joining = job.movies == MovieStep::join;
    if (joining) {
        const FrameList missing = remainder_for(shot, job, delivery).survey.frames;
        if (!missing.empty()) throw Error("missing frames: " + frame_list_text(missing));
    }
    const auto sinks = open_sinks(job.outputs, delivery, shot.output);
    // A movie that is already joined has no stored pictures to make it from again.
    if (job.resume || joining) {
        const Survey survey = resume(sinks);
        progress.say(survey.text());
        delivery.frames = survey.frames;
    }
    if (delivery.frames.empty()) {
        stats.end_setup();
        for (const auto& sink : sinks) sink->finish();
        return;
    }
    const auto source = joining ? std::make_unique<BlankSource>() : make_source();
    deliver(*source, sinks, delivery, stats, progress);
}

}  // namespace

int scaled_size(int pixels, double scale) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
}

void render_each(const OpenShot& open, const RenderJob& job, Stats& stats, Progress& progress,
                 const std::function<void(const Frame&)>& take) {
    render_frames(open.shot, open.assets, request_of(open, job), *job.reuse, stats, progress, take);
}

void write_picture(const OpenShot& open, const RenderJob& job, std::array<int, 2> size,
                   const std::function<void(Frame&)>& make, Stats& stats) {
    const Shot& shot = open.shot;
    // It is no frame of the shot, so it has no seal and --resume does not keep it.
    Delivery delivery = delivery_of(open, job, request_of(open, job));
    delivery.width = size[0];
    delivery.height = size[1];
    delivery.frames.resize(1);
    const auto sinks = open_sinks(job.outputs, delivery, shot.output);
    Frame picture;
    make(picture);
    picture.number = delivery.frames.front();
    stats.charge(Stats::Phase::write, [&] {
        for (const auto& sink : sinks) {
            sink->write(picture);
            sink->finish();
        }
    });
}

void render_shot(const OpenShot& open, const RenderJob& job, Stats& stats, Progress& progress) {
    const RenderRequest request = request_of(open, job);
    write_outputs(
        open.shot, job, sealed_delivery_of(open, job, request, progress),
        [&] { return frame_source(open.shot, open.assets, request, *job.reuse); }, stats, progress);
}

void render_cuts(std::span<const OpenShot> cuts, const RenderJob& job, Stats& stats,
                 Progress& progress) {
    const CutsPlan plan = plan_of(cuts, job, progress);
    write_outputs(
        cuts.front().shot, job, plan.delivery,
        [&] { return std::make_unique<CutsSource>(plan.shown); }, stats, progress);
}

Remainder remainder_of(std::span<const OpenShot> cuts, const RenderJob& job, Progress& progress) {
    const OpenShot& first = cuts.front();
    return remainder_for(first.shot, job,
                         cuts.size() > 1
                             ? plan_of(cuts, job, progress).delivery
                             : sealed_delivery_of(first, job, request_of(first, job), progress));
}

void encode_sequence(const EncodeJob& job, Stats& stats, Progress& progress) {
    if (any_holds(job.outputs, Content::drops)) throw Error("pictures hold no drop table to write");
    if (!job.settings.separate_passes().empty())
        throw Error("only render and preview write passes");
    const Sequence sequence = find_sequence(job.frames);
    SequenceSource source(sequence);
    const FrameRate rate = job.rate ? *job.rate : recorded_rate(sequence).value_or(FrameRate());
    Delivery delivery{.width = source.width(),
                      .height = source.height(),
                      .rate = rate,
                      .frames = sequence.frames,
                      .threads = tbb::this_task_arena::max_concurrency(),
                      .inputs = sequence.files,
                      .view = named_view(job.color),
                      .report = job.report};
    if (!job.settings.audio.empty()) {
        delivery.audio = {job.settings.audio, sequence.frames.front()};
        delivery.inputs.push_back(job.settings.audio);
    }
    deliver(source, open_sinks(job.outputs, delivery, job.settings), delivery, stats, progress);
}

}  // namespace rainshot
