#include "io/movies/movie_store.h"

#include <fmt/format.h>

#include <fstream>

#include "base/core/error.h"
#include "io/files/frame_pattern.h"
#include "io/files/temporary_file.h"
#include "io/output/file_sink.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

FramePattern store_of(const fs::path& movie) {
    return {.folder = movie.string() + ".frames", .suffix = ".yuv", .digits = 6};
}

/// Each string ends with a null, and an empty key ends them all.
std::string bytes_of(const MovieLabels& labels) {
    std::string bytes(reinterpret_cast<const char*>(&labels.pixel_aspect), sizeof(double));
    for (const auto& [key, text] : labels.text)
        bytes += fmt::format("{0}{2}{1}{2}", key.c_str(), text.c_str(), '\0');
    return bytes + '\0';
}

MovieLabels read_labels(std::istream& stream) {
    MovieLabels labels;
    stream.read(reinterpret_cast<char*>(&labels.pixel_aspect), sizeof(double));
    for (std::string key; std::getline(stream, key, '\0') && !key.empty();)
        std::getline(stream, labels.text[key], '\0');
    return labels;
}

}  // namespace

std::unique_ptr<FrameSink> open_movie_store(const fs::path& movie, const Delivery& delivery,
                                            const OutputLayer& output_layer,
                                            const CodecInfo& codec) {
    const FramePattern store = store_of(movie);
    return open_file_sink(
        store.folder / store.name(), delivery, output_layer, Encoding::movie_picture,
        SealPlace::after_end,
        [output_layer, &codec, rate = delivery.rate](const Frame& frame, PendingFile& file) {
            const RgbaView rgba = output_layer.rgba(frame);
            MoviePicture picture(codec, rgba.width(), rgba.height());
            picture.update(frame, output_layer);
            for (const BytePlane& plane : picture.planes())
                file.write({reinterpret_cast<const char*>(plane.row(0)), plane.samples.size()});
            file.write(bytes_of(labels_of(frame, rate)));
        });
}

MovieLabels load_stored_picture(const fs::path& movie, int number, MoviePicture& picture) {
    const fs::path file = store_of(movie).file(number);
    std::ifstream stream(file, std::ios::binary);
    for (BytePlane& plane : picture.planes_to_fill())
        stream.read(reinterpret_cast<char*>(plane.row(0)), std::ssize(plane.samples));
    MovieLabels labels = read_labels(stream);
    if (!stream) throw Error({file.string()}, "this picture is missing or cut short");
    return labels;
}

void remove_stored_pictures(const fs::path& movie, const FrameList& frames) {
    const FramePattern store = store_of(movie);
    std::error_code ignored;
    for (const int number : frames) fs::remove(store.file(number), ignored);
    remove_dead_temporaries(store.folder);
    fs::remove(store.folder, ignored);
}

}  // namespace rainshot
