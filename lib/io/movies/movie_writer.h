#pragma once

#include "io/movies/movie_labels.h"
#include "io/movies/movie_picture.h"

namespace rainshot {

/// Makes a movie file from a picture that its owner updates. Opening one refuses bad settings, and
/// destroying it before `finish` leaves no file.
class MovieWriter {
public:
    virtual ~MovieWriter() = default;
    /// Before the first frame.
    virtual void start(const MovieLabels& /*labels*/) {}
    /// Takes the picture as it is now for frame `index`. Frames come in order, from 0.
    virtual void write(int64_t index) = 0;
    virtual void finish(std::string_view fingerprint) = 0;
};

/// What a writer is opened with. All of it outlives the writer.
struct MoviePlan {
    const std::filesystem::path& path;
    const Delivery& delivery;
    const OutputSettings& settings;
    const CodecInfo& codec;
    const MoviePicture& picture;
};

/// MP4, MOV or WebM, with any sound.
std::unique_ptr<MovieWriter> open_video_writer(const MoviePlan& plan);
/// These two are silent, and loop for ever.
std::unique_ptr<MovieWriter> open_gif_writer(const MoviePlan& plan);
std::unique_ptr<MovieWriter> open_webp_writer(const MoviePlan& plan);

}  // namespace rainshot
