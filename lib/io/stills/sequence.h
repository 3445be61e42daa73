#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"

namespace rainshot {

/// Numbered pictures, each for `read_frame`.
struct Sequence {
    FrameList frames;                          ///< Never empty.
    std::vector<std::filesystem::path> files;  ///< One for each of `frames`.
};

struct SequenceRules {
    /// For files whose own numbers cannot be frames: timestamps, or numbers below zero.
    int first_frame = 1;
    bool allow_gaps = false;
};

/// From a folder, "f.####.exr" or "f.%04d.png". An input that exists under its literal name is
/// never a pattern: such a file is a sequence of one. Throws Error for gaps and for ambiguity.
Sequence find_sequence(const std::filesystem::path& input, const SequenceRules& rules = {});

/// The rate in the header of the first frame, which our EXRs have.
std::optional<FrameRate> recorded_rate(const Sequence& sequence);

}  // namespace rainshot
