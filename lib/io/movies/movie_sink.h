#pragma once

#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// A movie in the container that the extension names. The frames of `delivery` play one after
/// another, whatever their numbers.
std::unique_ptr<FrameSink> open_movie_sink(const std::filesystem::path& path,
                                           const Delivery& delivery,
                                           const OutputLayer& output_layer);

}  // namespace rainshot
