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

/// These come before the planes. Each string ends with a null, and an empty key ends them all.
std::string bytes_of(const MovieLabels& labels) {
    std::string bytes =
        fmt::format("{} {} {}\n", labels.size[0], labels.size[1], labels.pixel_aspect);
    for (const auto& [key, text] : labels.text)
        bytes += fmt::format("{0}{2}{1}{2}", key.c_str(), text.c_str(), '\0');
    return bytes + '\0';
}

MovieLabels read_labels(std::istream& stream) {
    MovieLabels labels;
    (stream >> labels.size[0] >> labels.size[1] >> labels.pixel_aspect).ignore();
    for (std::string key; std::getline(stream, key, '\0') && !key.empty();)
        std::getline(stream, labels.text[key], '\0');
    return labels;
}

void check_read(const std::istream& stream, const fs::path& file) {
    if (!stream) throw Error({file.string()}, "this picture is missing or cut short");
}

}  // namespace

std::unique_ptr<FrameSink> open_movie_store(const fs::path& movie, const Delivery& delivery,
                                            const OutputLayer& output_layer,
                                            const CodecInfo& codec) {
    const FramePattern store = store_of(movie);
    return open_file_sink(
        store.folder / store.name(), delivery, output_layer, Encoding::movie_picture,
        SealPlace::after_end,
        [output_layer, &codec, delivery](const Frame& frame, PendingFile& file) {
            const MovieLabels labels = labels_of(frame, delivery, codec);
            file.write(bytes_of(labels));
            MoviePicture picture(codec, labels.size[0], labels.size[1]);
            picture.update(frame, output_layer);
            for (const BytePlane& plane : picture.planes())
                file.write({reinterpret_cast<const char*>(plane.row(0)), plane.samples.size()});
        });
}

MovieLabels stored_labels(const fs::path& movie, int number) {
    const fs::path file = store_of(movie).file(number);
    std::ifstream stream(file, std::ios::binary);
    MovieLabels labels = read_labels(stream);
    check_read(stream, file);
    return labels;
}

void load_stored_picture(const fs::path& movie, int number, MoviePicture& picture) {
    const fs::path file = store_of(movie).file(number);
    std::ifstream stream(file, std::ios::binary);
    const MovieLabels labels = read_labels(stream);
    check_read(stream, file);
    if (labels.size != picture.size())
        throw Error({file.string()}, "this picture's pixel aspect is not that of the first");
    for (BytePlane& plane : picture.planes_to_fill())
        stream.read(reinterpret_cast<char*>(plane.row(0)), std::ssize(plane.samples));
    check_read(stream, file);
}

void remove_stored_pictures(const fs::path& movie, const FrameList& frames) {
    const FramePattern store = store_of(movie);
    std::error_code ignored;
    for (const int number : frames) fs::remove(store.file(number), ignored);
    remove_dead_temporaries(store.folder);
    fs::remove(store.folder, ignored);
}

}  // namespace rainshot
