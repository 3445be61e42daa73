#pragma once

#include "job/commands/open_shot.h"
#include "job/pipeline/reuse.h"

namespace rainshot {

/// Refuses the first of `frames` in which the camera looks beyond a plate that has no surround,
/// since it would see the plate's mirror image.
void require_view_on_plate(const OpenShot& open, const FrameList& frames, Reuse& reuse);

}  // namespace rainshot
