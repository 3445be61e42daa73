#pragma once

#include "io/output/sink.h"

namespace rainshot {

/// Both go by the extension of `path`, and throw Error for one that we do not write.
Content content_of(const std::filesystem::path& path);
/// Whether it keeps linear light, and so takes no display transform.
bool holds_scene_light(const std::filesystem::path& path);
bool is_movie(const std::filesystem::path& path);

/// Picks the writer by extension, and refuses at once whatever could not be delivered.
/// It writes `pass` alone if one is given, and otherwise the picture.
std::unique_ptr<FrameSink> open_sink(const std::filesystem::path& path, const Delivery& delivery,
                                     const OutputSettings& settings, std::optional<Pass> pass = {});

}  // namespace rainshot
