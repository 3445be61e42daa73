#pragma once

#include <functional>

#include "io/output/output_fingerprint.h"

namespace rainshot {

using FrameWriter = std::function<void(const Frame&, PendingFile&)>;

/// A file for each frame, named by the frame number where `path` has a place for it.
std::unique_ptr<FrameSink> open_file_sink(const std::filesystem::path& path,
                                          const Delivery& delivery, const OutputLayer& output_layer,
                                          Encoding encoding, SealPlace place, FrameWriter writer);

}  // namespace rainshot
