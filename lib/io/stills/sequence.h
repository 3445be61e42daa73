#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"

namespace rainshot {

/// Numbered pictures with none missing, each for `read_frame`.
struct Sequence {
    FrameList frames;                          ///< Never empty.
    std::vector<std::filesystem::path> files;  ///< One for each of `frames`.
};

/// From a folder, "f.####.exr" or "f.%04d.png". An input that exists under its literal name is
/// never a pattern: such a file is a sequence of one. Throws Error for gaps and for ambiguity.
Sequence find_sequence(const std::filesystem::path& input);

/// The rate in the header of the first frame, which our EXRs have.
std::optional<FrameRate> recorded_rate(const Sequence& sequence);

}  // namespace rainshot
