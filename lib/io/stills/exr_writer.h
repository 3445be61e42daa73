#pragma once

#include "io/files/pending_file.h"
#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// Writes one pass, or the picture with the passes of `delivery.layers`. The caller then commits
/// the file.
void write_exr(const Frame& frame, const OutputLayer& output_layer, const Delivery& delivery,
               PendingFile& file);

}  // namespace rainshot
