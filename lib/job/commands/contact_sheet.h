#pragma once

#include <optional>
#include <span>
#include <string>

#include "job/commands/jobs.h"

// Previews that are part of a frame, or several frames side by side.
namespace rainshot {

inline constexpr int most_sheet_cells = 144;

/// In pixels of the shot's own resolution, from the top left.
struct Crop {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Variant {
    OpenShot open;
    std::string label;  ///< Empty if it is the only one.
};

/// Writes each of `job.frames` of each variant. More than one make a labelled contact sheet, which
/// unless they are cropped is about as large as one frame.
void write_preview(std::span<const Variant> variants, const std::optional<Crop>& crop,
                   RenderJob job, Stats& stats, Progress& progress);

}  // namespace rainshot
