#pragma once

#include <span>

#include "job/commands/open_shot.h"

namespace rainshot {

/// Puts the cuts of a sequence in the order of their frames, and returns all those frames. Refuses
/// cuts that share a frame, or that differ in what one set of files must have throughout.
FrameList arrange_cuts(std::vector<OpenShot>& cuts);

/// Those of `frames` that each cut shows. Refuses any that none does.
std::vector<FrameList> frames_by_cut(std::span<const OpenShot> cuts, const FrameList& frames);

}  // namespace rainshot
