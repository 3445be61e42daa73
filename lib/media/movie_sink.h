#pragma once

#include "media/sink.h"
#include "media/subject.h"

namespace rainshot {

/// A movie in the container that the extension names. The frames of `delivery` play one after
/// another, whatever their numbers.
std::unique_ptr<FrameSink> open_movie_sink(const std::filesystem::path& path,
                                           const Delivery& delivery, const Subject& subject);

}  // namespace rainshot
