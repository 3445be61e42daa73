#pragma once

#include "job/commands/jobs.h"

namespace rainshot {

/// Refuses to repeat part of a loop, and says so if the plate will jump where the loop starts
/// again.
void check_loop(const OpenShot& open, const RenderJob& job, Progress& progress);

}  // namespace rainshot
