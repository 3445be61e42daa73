#pragma once

#include "io/output/sink.h"
#include "job/commands/open_shot.h"
#include "job/pipeline/progress.h"
#include "job/pipeline/request.h"

namespace rainshot {

/// For the frames of `request`. It digests the inputs now. A frame whose input has changed by the
/// time that it is sealed may show either version, so its fingerprint then matches neither.
/// `open` must outlive the result.
FrameFingerprint fingerprints_of(const OpenShot& open, const RenderRequest& request,
                                 Progress& progress);

}  // namespace rainshot
