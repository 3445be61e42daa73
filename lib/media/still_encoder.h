#pragma once

#include "core/frame_rate.h"
#include "image/frame.h"
#include "media/output_settings.h"
#include "media/pending_file.h"

namespace rainshot {

// Each writes one frame as a whole file, which the caller then commits.
void write_exr(const Frame& frame, FrameRate rate, PendingFile& file);
void write_png(const Frame& frame, const OutputSettings& settings, PendingFile& file);
void write_jpeg(const Frame& frame, const OutputSettings& settings, PendingFile& file);
void write_tiff(const Frame& frame, const OutputSettings& settings, PendingFile& file);

}  // namespace rainshot
