#pragma once

#include <filesystem>

namespace rainshot {

/// Sound to carry into a movie. A file without any gives a silent movie.
struct AudioSource {
    std::filesystem::path file;
    /// The frame that plays with the file's first picture, or from its start if it has none.
    int first_frame = 1;
};

}  // namespace rainshot
