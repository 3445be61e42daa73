#pragma once

#include "media/pending_file.h"
#include "media/sink.h"
#include "media/subject.h"

namespace rainshot {

/// With the passes of `delivery.layers`, unless the subject is a pass. The caller then commits it.
void write_exr(const Frame& frame, const Subject& subject, const Delivery& delivery,
               PendingFile& file);

}  // namespace rainshot
