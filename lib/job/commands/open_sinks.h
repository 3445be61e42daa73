#pragma once

#include <span>

#include "io/output/sink.h"

namespace rainshot {

/// One for each of `paths`, and for each pass that `settings` give a file. Refuses what cannot be
/// delivered, before any work is done.
std::vector<std::unique_ptr<FrameSink>> open_sinks(std::span<const std::filesystem::path> paths,
                                                   const Delivery& delivery,
                                                   const OutputSettings& settings);

}  // namespace rainshot
