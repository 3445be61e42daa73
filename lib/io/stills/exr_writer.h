#pragma once

#include "io/files/pending_file.h"
#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// With the passes of `delivery.layers`, unless the subject is a pass. The caller then commits it.
void write_exr(const Frame& frame, const OutputLayer& output_layer, const Delivery& delivery,
               PendingFile& file);

}  // namespace rainshot
