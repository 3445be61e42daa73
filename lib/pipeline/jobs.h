#pragma once

#include <optional>

#include "pipeline/progress.h"
#include "pipeline/stats.h"
#include "shot/shot.h"

// What the commands do, without the command line.
namespace rainshot {

struct RenderJob {
    FrameList frames;
    std::vector<std::filesystem::path> outputs;
    Quality quality = Quality::final;
    double scale = 1;
};

void render_shot(const Shot& shot, const RenderJob& job, Stats& stats, Progress& progress);

struct EncodeJob {
    std::filesystem::path frames;
    std::vector<std::filesystem::path> outputs;
    std::optional<FrameRate> rate;  ///< Omitted: what the frames record, or else 24.
    OutputSettings settings;
    OcioSettings color;
};

void encode_sequence(const EncodeJob& job, Stats& stats, Progress& progress);

}  // namespace rainshot
