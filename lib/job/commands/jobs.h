#pragma once

#include <optional>

#include "job/commands/open_shot.h"
#include "job/commands/resume.h"
#include "job/pipeline/progress.h"
#include "job/pipeline/reuse.h"
#include "job/pipeline/stats.h"

// What the commands do, without the command line.
namespace rainshot {

struct RenderJob {
    FrameList frames;
    std::vector<std::filesystem::path> outputs;
    Quality quality = Quality::final;
    double scale = 1;
    bool resume = false;
    MovieStep movies = MovieStep::encode;
    std::filesystem::path report;  ///< A file that the caller will write, if any.
    std::optional<Box> region{};   ///< See RenderRequest.
    bool with_drops = false;       ///< Frames have their drop table even if no output needs it.
    std::shared_ptr<Reuse> reuse = std::make_shared<Reuse>();
};

void render_shot(const OpenShot& open, const RenderJob& job, Stats& stats, Progress& progress);

/// Renders cuts, as `arrange_cuts` left them, into one set of outputs.
void render_cuts(std::span<const OpenShot> cuts, const RenderJob& job, Stats& stats,
                 Progress& progress);

/// A side of a frame under `RenderJob::scale`.
int scaled_size(int pixels, double scale);

/// Hands each of the job's frames to `take`, in order, and writes nothing.
void render_each(const OpenShot& open, const RenderJob& job, Stats& stats, Progress& progress,
                 const std::function<void(const Frame&)>& take);

/// Writes the one picture that `make` makes to the job's outputs, once they are known to work.
void write_picture(const OpenShot& open, const RenderJob& job, std::array<int, 2> size,
                   const std::function<void(Frame&)>& make, Stats& stats);

/// What is left of a job whose movies are made from stored pictures.
struct Remainder {
    Survey survey;  ///< Of the files of single frames, those pictures among them.
    bool movies = false;
};

/// Of one shot, or of arranged cuts. Also refuses whatever could not be delivered.
Remainder remainder_of(std::span<const OpenShot> cuts, const RenderJob& job, Progress& progress);

struct EncodeJob {
    std::filesystem::path frames;
    std::vector<std::filesystem::path> outputs;
    std::optional<FrameRate> rate;  ///< Omitted: what the frames record, or else 24.
    OutputSettings settings;
    OcioSettings color;
    std::filesystem::path report;
};

void encode_sequence(const EncodeJob& job, Stats& stats, Progress& progress);

}  // namespace rainshot
