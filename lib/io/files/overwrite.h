#pragma once

#include <filesystem>
#include <span>

#include "base/core/frame_list.h"

namespace rainshot {

/// Throws Error if `output` is one of `inputs` by any route, links included. With `frames`, it may
/// be a pattern.
void refuse_to_overwrite(std::span<const std::filesystem::path> inputs,
                         const std::filesystem::path& output, const FrameList& frames = {});

}  // namespace rainshot
