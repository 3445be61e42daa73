#pragma once

#include "io/input/reel.h"

namespace rainshot {

/// Frames are numbered from `first_frame` at `rate`, or else at the movie's own rate. `space`
/// overrides what the file declares.
std::unique_ptr<Reel> open_movie(const std::filesystem::path& file,
                                 std::optional<ColourSpace> space, int first_frame,
                                 std::optional<FrameRate> rate);

/// Whether the file is a GIF, a PNG or an AVIF with more than one frame.
bool is_animation(const std::filesystem::path& file);

}  // namespace rainshot
