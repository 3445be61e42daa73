#pragma once

#include <functional>

#include "media/pending_file.h"
#include "media/sink.h"

namespace rainshot {

using FrameWriter = std::function<void(const Frame&, PendingFile&)>;

/// A file for each frame, named by the frame number where `path` has a place for it.
std::unique_ptr<FrameSink> open_file_sink(const std::filesystem::path& path,
                                          const FrameList& frames, FrameWriter writer);

}  // namespace rainshot
