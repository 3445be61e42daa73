#include "job/commands/jobs.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "base/core/error.h"
#include "base/params/writer.h"
#include "io/formats/open_sink.h"
#include "job/commands/blank_source.h"
#include "job/commands/fingerprints.h"
#include "job/commands/sequence_source.h"
#include "job/pipeline/scene_source.h"
#include "job/pipeline/shot_source.h"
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

/// A pass with a file of its own is rendered whether or not it is a layer.
Shot with_every_pass_to_write(Shot shot) {
    for (const Pass pass : shot.output.separate_passes()) {
        if (std::ranges::count(shot.passes, pass) == 0) shot.passes.push_back(pass);
    }
    return shot;
}

bool needs_pixels(const Shot& shot, const RenderJob& job) {
    return job.outputs.empty() || any_holds(job.outputs, Content::pixels) ||
           !shot.output.separate_passes().empty();
}

Delivery delivery_of(const Shot& shot, const RenderJob& job, Progress& progress) {
    if (shot.scene_alone() && any_holds(job.outputs, Content::drops))
        throw Error({shot.file.string()}, "a scene alone has no drop table to write");
    Delivery delivery{.width = scaled_size(shot.resolution[0], job.scale),
                      .height = scaled_size(shot.resolution[1], job.scale),
                      .rate = shot.rate,
                      .frames = job.frames,
                      .threads = tbb::this_task_arena::max_concurrency(),
                      .inputs = shot.inputs(),
                      .layers = shot.passes,
                      .shot = resolved_yaml(shot, job.quality),
                      .view = named_view(shot.color),
                      .audio = shot.audio(),
                      .movies = job.movies,
                      .report = job.report};
    if (const auto excess = first_excess(shot, {delivery.width, delivery.height}, job.frames))
        throw Error({shot.file.string()}, excess->cause);
    const bool pixels = needs_pixels(shot, job);
    if (pixels) shot.require_plate(job.frames);
    // They cost a reading of every input, and only files need them.
    if (!job.outputs.empty() || !shot.output.separate_passes().empty())
        delivery.fingerprint = fingerprints_of(shot, job.quality, delivery, pixels, progress);
    return delivery;
}

Remainder remainder_for(const Shot& shot, const RenderJob& job, Delivery delivery) {
    const auto survey = [&](MovieStep step) {
        delivery.movies = step;
        return resume(open_sinks(job.outputs, delivery, shot.output));
    };
    const bool movies = !survey(MovieStep::join).frames.empty();
    return {survey(movies ? MovieStep::store : MovieStep::skip), movies};
}

std::unique_ptr<FrameSource> source_for(const Shot& shot, const RenderJob& job,
                                        const Delivery& delivery) {
    if (job.movies == MovieStep::join) return std::make_unique<BlankSource>();
    if (shot.scene_alone()) {
        return std::make_unique<SceneSource>(shot.open_scene->tracer, delivery,
                                             scene_sampling(shot.render, job.quality));
    }
    return std::make_unique<ShotSource>(with_every_pass_to_write(shot),
                                        ShotRequest{job.quality,
                                                    {delivery.width, delivery.height},
                                                    needs_pixels(shot, job),
                                                    any_holds(job.outputs, Content::drops)},
                                        *job.reuse);
}

class CallingSink final : public FrameSink {
public:
    explicit CallingSink(std::function<void(const Frame&)> take) : take_(std::move(take)) {}
    FrameList resume(Tally& /*tally*/) override { return {}; }
    void write(const Frame& frame) override { take_(frame); }
    void finish() override {}
    bool ordered() const override { return true; }

private:
    std::function<void(const Frame&)> take_;
};

}  // namespace

int scaled_size(int pixels, double scale) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
}

void render_each(const Shot& shot, const RenderJob& job, Stats& stats, Progress& progress,
                 const std::function<void(const Frame&)>& take) {
    const Delivery delivery = delivery_of(shot, job, progress);
    const std::unique_ptr<FrameSink> sink = std::make_unique<CallingSink>(take);
    deliver(*source_for(shot, job, delivery), {&sink, 1}, delivery, stats, progress);
}

void write_picture(const Shot& shot, const RenderJob& job, std::array<int, 2> size,
                   const std::function<void(Frame&)>& make, Stats& stats, Progress& progress) {
    Delivery delivery = delivery_of(shot, job, progress);
    delivery.width = size[0];
    delivery.height = size[1];
    delivery.frames.resize(1);
    delivery.fingerprint = nullptr;  // It is no frame of the shot, so --resume must not keep it.
    const auto sinks = open_sinks(job.outputs, delivery, shot.output);
    Frame picture;
    make(picture);
    picture.number = delivery.frames.front();
    stats.charge(Stats::Stage::write, [&] {
        for (const auto& sink : sinks) {
            sink->write(picture);
            sink->finish();
        }
    });
}

void render_shot(const Shot& shot, const RenderJob& job, Stats& stats, Progress& progress) {
    Delivery delivery = delivery_of(shot, job, progress);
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
    deliver(*source_for(shot, job, delivery), sinks, delivery, stats, progress);
}

Remainder remainder_of(const Shot& shot, const RenderJob& job, Progress& progress) {
    return remainder_for(shot, job, delivery_of(shot, job, progress));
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
