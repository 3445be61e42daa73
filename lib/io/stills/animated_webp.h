#pragma once

#include "io/input/reel.h"

namespace rainshot {

bool is_animated_webp(const std::filesystem::path& file);

/// Frames are numbered from `first_frame` at `rate`, or else at the file's own rate. `space`
/// overrides what the file declares.
std::unique_ptr<Reel> open_animated_webp(const std::filesystem::path& file,
                                         std::optional<ColourSpace> space, int first_frame,
                                         std::optional<FrameRate> rate);

}  // namespace rainshot
