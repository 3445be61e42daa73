#pragma once

#include "media/pending_file.h"
#include "media/sink.h"
#include "media/subject.h"

namespace rainshot {

// Each writes one frame as a whole file, which the caller then commits.
void write_exr(const Frame& frame, const Subject& subject, const Delivery& delivery,
               PendingFile& file);
void write_jpeg(const Frame& frame, const Subject& subject, PendingFile& file);
void write_tiff(const Frame& frame, const Subject& subject, PendingFile& file);

}  // namespace rainshot
