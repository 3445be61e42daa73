#include "job/commands/dataset/dataset.h"

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "io/files/digest.h"
#include "io/files/overwrite.h"
#include "io/files/pending_file.h"
#include "io/stills/display_writers.h"
#include "io/tables/drop_table.h"
#include "job/commands/dataset/labels.h"
#include "job/commands/fingerprints.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

struct Folder {
    std::string_view name;
    std::optional<Pass> pass;
};
constexpr auto folders = std::to_array<Folder>(
    {{"rain", {}}, {"clear", Pass::sharp}, {"blurred", Pass::blurred}, {"mask", Pass::mask}});

/// Makes one sample at a time.
class SampleMaker {
public:
    SampleMaker(const DatasetJob& job, const Sample& sample)
        : job_(job), sample_(sample), document_(document_of(job, sample.seed)) {}

    static Document document_of(const DatasetJob& job, std::optional<int> seed) {
        std::vector<std::string> overrides = job.overrides;
        if (seed) overrides.push_back(fmt::format("seed={}", *seed));
        return document_in(job.shot, overrides);
    }
    /// A stand-in for the photograph lets the shot be checked before any is read.
    static OpenShot open_without_picture(const DatasetJob& job, const Document& document) {
        if (document.has("window")) {
            throw Error(document.where("window"),
                        "a window belongs to one picture, so a dataset cannot have one");
        }
        return open_shot(document, job.shot, {still_of({Image(96, 64)})});
    }

    enum class Outcome : uint8_t { failed, kept, made };

    Outcome run(Progress& progress) const {
        const OpenShot plain = open_without_picture(job_, document_);
        Frame frame;
        std::optional<OpenShot> open;
        std::string fingerprint;
        try {
            fingerprint = fingerprint_of(plain);
            if (job_.resume && is_current(job_.out, sample_, fingerprint)) return Outcome::kept;
            open = open_shot(document_, job_.shot, {photograph(plain.shot)});
            open->shot.passes = {Pass::sharp, Pass::blurred, Pass::mask, Pass::id};
            open->shot.output.pass_files = {};
            Stats stats;
            Progress quiet(nullptr);
            render_each(*open,
                        {.frames = {open->shot.frames.front()},
                         .quality = job_.quality,
                         .with_drops = true},
                        stats, quiet, [&](const Frame& made) { frame = made; });
        } catch (const Error& error) {
            const std::string_view message = error.what();
            progress.say(message.starts_with(sample_.source.native())
                             ? std::string(message)
                             : fmt::format("{}: {}", sample_.source.string(), message));
            return Outcome::failed;
        }
        write(*open, frame, fingerprint);
        return Outcome::made;
    }

private:
    Shared<PictureSource> photograph(const Shot& shot) const {
        const Footage footage({.image = sample_.source}, colour_override(shot.plate, shot.color));
        return still_of(footage.picture(footage.span()[0]));
    }

    std::string fingerprint_of(const OpenShot& plain) const {
        const OutputSettings& output = plain.shot.output;
        const RenderRequest request{
            {plain.shot.frames.front()}, plain.shot.resolution, job_.quality};
        Progress quiet(nullptr);
        return digest_of(
            fmt::format("{} {} {} {} {}",
                        fingerprints_of(plain, request, quiet)(request.frames[0], Content::pixels),
                        request.frames[0], digest_of_file(sample_.source),
                        static_cast<int>(output.highlights), document_.has("resolution")));
    }

    void write(const OpenShot& open, const Frame& frame, const std::string& fingerprint) const {
        std::vector<fs::path> files;
        const auto write_file = [&](std::string_view folder, std::string_view extension,
                                    const auto& fill) {
            PendingFile file(job_.out / files.emplace_back(fmt::format("{}/{}{}", folder,
                                                                       sample_.name, extension)));
            fill(file);
            file.commit();
        };
        const OutputSettings eight_bits{.highlights = open.shot.output.highlights};
        for (const Folder& folder : folders) {
            write_file(folder.name, ".png", [&](PendingFile& file) {
                write_png(frame, {folder.pass, eight_bits, named_view(open.shot.color)}, file);
            });
        }
        write_file("drops", ".csv",
                   [&](PendingFile& file) { file.write(drop_table_text(frame.drops)); });
        write_labels(job_.out, sample_, open, frame, fingerprint, files);
    }

    const DatasetJob& job_;
    const Sample& sample_;
    Document document_;
};

}  // namespace

void make_dataset(const DatasetJob& job, Stats& stats, Progress& progress) {
    using Outcome = SampleMaker::Outcome;
    const OpenShot plain =
        SampleMaker::open_without_picture(job, SampleMaker::document_of(job, {}));
    const std::vector<Sample> all = samples_of(job.images, job.out, job.count, plain.shot.seed);
    if (!job.report.empty()) {
        // With a count, some photographs may have no sample.
        std::vector<fs::path> inputs = plain.inputs();
        for (const Sample& sample : samples_of(job.images, job.out, {}, 0))
            inputs.push_back(sample.source);
        refuse_to_overwrite(inputs, job.report);
    }
    std::vector<Sample> samples;
    for (size_t i = job.shard - 1; i < all.size(); i += job.shards) samples.push_back(all[i]);
    // Labels of an earlier run must not outlive the pictures that they describe.
    const PendingFile trial(job.out / "manifest.csv");
    for (const auto* name : {"annotations.json", "manifest.csv"}) remove(job.out / name);
    stats.end_setup();

    std::vector<Outcome> outcomes(samples.size());
    size_t begun = 0;
    std::atomic<int> done = 0;
    const auto begin = [&](tbb::flow_control& flow) {
        if (begun == samples.size()) flow.stop();
        return begun++;
    };
    const auto make = [&](size_t i) {
        outcomes[i] = tbb::this_task_arena::isolate(
            [&] { return SampleMaker(job, samples[i]).run(progress); });
        if (outcomes[i] == Outcome::made) stats.count_frame();
        progress.update("samples", ++done, static_cast<double>(samples.size()));
    };
    tbb::parallel_pipeline(
        tbb::this_task_arena::max_concurrency(),
        tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, begin) &
            tbb::make_filter<size_t, void>(tbb::filter_mode::parallel, make));

    std::vector<Sample> whole;
    for (size_t i = 0; i < samples.size(); ++i) {
        if (outcomes[i] != Outcome::failed) whole.push_back(samples[i]);
    }
    if (job.shards == 1) join_labels(job.out, whole);
    progress.say(fmt::format(
        "{} samples made and {} kept in {}{}", std::ranges::count(outcomes, Outcome::made),
        std::ranges::count(outcomes, Outcome::kept), job.out.string(),
        job.shards == 1
            ? ""
            : "; when every shard is done, join their labels with --resume and no --shard"));
    if (whole.size() < samples.size()) {
        throw Error(fmt::format("{} of {} samples failed, and are named above",
                                samples.size() - whole.size(), samples.size()));
    }
}

}  // namespace rainshot
