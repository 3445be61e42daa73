#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "job/shot/shot.h"

// What would take hours or exhaust memory although each key is in range. docs/limits.md lists them.
namespace rainshot {

struct Excess {
    std::vector<std::string> keys;  ///< Those that bear on it, the likeliest culprit first.
    std::string cause;
};

/// Of making `frames` of the shot at `size`, which the command line may have chosen.
std::optional<Excess> first_excess(const Shot& shot, std::array<int, 2> size,
                                   const FrameList& frames);

/// Throws Error if drops are heaped on one spot, where each ray would have to try them all.
void check_heaping(std::span<const DropRecord> drops);

}  // namespace rainshot
