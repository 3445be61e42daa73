#pragma once

#include "io/files/pending_file.h"
#include "io/output/output_layer.h"

// The formats of display values that OpenImageIO encodes. The caller then commits the file.
namespace rainshot {

void write_png(const Frame& frame, const OutputLayer& output_layer, PendingFile& file);
void write_jpeg(const Frame& frame, const OutputLayer& output_layer, PendingFile& file);
void write_tiff(const Frame& frame, const OutputLayer& output_layer, PendingFile& file);

}  // namespace rainshot
