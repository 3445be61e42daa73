#pragma once

#include <filesystem>
#include <span>

#include "base/core/frame_list.h"
#include "job/farm/process.h"

namespace rainshot {

/// What the jobs of one submission share.
struct FarmJob {
    std::string name;
    std::filesystem::path folder;  ///< Where the command runs.
    Arguments command;             ///< Each script adds --threads, and a chunk adds --frames.
    Arguments sbatch_options;      ///< The user's options outrank the script's directives.
    std::optional<int> threads;
};

/// Even chunks of at most `size` frames, or larger ones if there would be more than `most`.
std::vector<FrameList> chunks_of(const FrameList& frames, size_t size, size_t most);

// Both scripts run the job's command with `more` arguments appended.
std::string array_script(const FarmJob& job, const Arguments& more,
                         std::span<const FrameList> chunks);
std::string encode_script(const FarmJob& job, const Arguments& more);

}  // namespace rainshot
