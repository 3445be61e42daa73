#pragma once

#include <optional>

#include "pipeline/progress.h"
#include "pipeline/resume.h"
#include "pipeline/stats.h"
#include "shot/shot.h"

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
};

void render_shot(const Shot& shot, const RenderJob& job, Stats& stats, Progress& progress);

/// What is left of a job whose movies are made from stored pictures.
struct Remainder {
    Survey survey;  ///< Of the files of single frames, those pictures among them.
    bool movies = false;
};

/// Also refuses whatever could not be delivered.
Remainder remainder_of(const Shot& shot, const RenderJob& job, Progress& progress);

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
