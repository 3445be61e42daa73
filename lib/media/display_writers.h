#pragma once

#include "media/pending_file.h"
#include "media/subject.h"

// The formats of display values that OpenImageIO encodes. The caller then commits the file.
namespace rainshot {

void write_png(const Frame& frame, const Subject& subject, PendingFile& file);
void write_jpeg(const Frame& frame, const Subject& subject, PendingFile& file);
void write_tiff(const Frame& frame, const Subject& subject, PendingFile& file);

}  // namespace rainshot
