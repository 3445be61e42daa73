#pragma once

#include <span>

#include "job/farm/process.h"

// Talks to Slurm through its own commands. Every failure is an Error.
namespace rainshot {

struct SlurmJob {
    std::string id;
    std::string cluster;  ///< It is empty for the local cluster.
};

/// Slurm's default for MaxArraySize.
inline constexpr size_t usual_array_limit = 1001;

/// The most tasks that this cluster takes in one array.
size_t array_limit();

/// Refuses options that would replace the script or its chunks.
void check_sbatch_options(const Arguments& options);

/// A job that is sent `after` another is cancelled if any part of that one fails.
SlurmJob send_job(const std::string& script, const Arguments& options,
                  const std::optional<SlurmJob>& after = {});

/// Blocks until all the jobs have left the queue, for whatever reason.
void wait_for(std::span<const SlurmJob> jobs);

}  // namespace rainshot
