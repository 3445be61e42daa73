#pragma once

#include "commands.h"
#include "job/commands/jobs.h"

namespace rainshot {

/// Has Slurm run `render` with the same options, for whatever `job` still lacks.
void submit_shot(const Options& options, std::span<const OpenShot> cuts, const RenderJob& job,
                 Progress& progress);

}  // namespace rainshot
