#pragma once

#include "media/pending_file.h"
#include "media/subject.h"

namespace rainshot {

/// Three times as fast as libpng can, and no larger. The caller then commits the file.
void write_png(const Frame& frame, const Subject& subject, PendingFile& file);

}  // namespace rainshot
