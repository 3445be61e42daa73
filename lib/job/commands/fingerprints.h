#pragma once

#include "io/output/sink.h"
#include "job/pipeline/progress.h"
#include "job/shot/shot.h"

namespace rainshot {

/// For the frames and size of `delivery`; without `pixels`, only for their drops. It reads the
/// inputs now, so that one which changes during the render cannot pass for what was rendered.
FrameFingerprint fingerprints_of(const Shot& shot, Quality quality, const Delivery& delivery,
                                 bool pixels, Progress& progress);

}  // namespace rainshot
