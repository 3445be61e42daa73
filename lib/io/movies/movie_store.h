#pragma once

#include "io/color/yuv.h"
#include "io/output/output_layer.h"
#include "io/output/sink.h"

// A movie's pictures can wait in a folder beside it, just as its encoder takes them, so that they
// may be rendered in any order and lose nothing.
namespace rainshot {

std::unique_ptr<FrameSink> open_movie_store(const std::filesystem::path& movie,
                                            const Delivery& delivery,
                                            const OutputLayer& output_layer);

void load_stored_picture(const std::filesystem::path& movie, int number, YuvPlanes& planes);

/// Those of `frames`, and their folder if that empties it.
void remove_stored_pictures(const std::filesystem::path& movie, const FrameList& frames);

}  // namespace rainshot
