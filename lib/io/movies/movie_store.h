#pragma once

#include "io/movies/movie_labels.h"
#include "io/movies/movie_picture.h"

// A movie's pictures can wait in a folder beside it, just as its encoder takes them, so that they
// may be rendered in any order and lose nothing.
namespace rainshot {

std::unique_ptr<FrameSink> open_movie_store(const std::filesystem::path& movie,
                                            const Delivery& delivery,
                                            const OutputLayer& output_layer,
                                            const CodecInfo& codec);

MovieLabels stored_labels(const std::filesystem::path& movie, int number);
void load_stored_picture(const std::filesystem::path& movie, int number, MoviePicture& picture);

/// Those of `frames`, and their folder if that empties it.
void remove_stored_pictures(const std::filesystem::path& movie, const FrameList& frames);

}  // namespace rainshot
