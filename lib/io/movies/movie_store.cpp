#include "io/movies/movie_store.h"

#include <fstream>

#include "base/core/error.h"
#include "io/files/frame_pattern.h"
#include "io/files/temporary_file.h"
#include "io/movies/codecs.h"
#include "io/output/file_sink.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

FramePattern store_of(const fs::path& movie) {
    return {.folder = movie.string() + ".frames", .suffix = ".yuv", .digits = 6};
}

}  // namespace

std::unique_ptr<FrameSink> open_movie_store(const fs::path& movie, const Delivery& delivery,
                                            const OutputLayer& output_layer) {
    const FramePattern store = store_of(movie);
    return open_file_sink(
        store.folder / store.name(), delivery, output_layer, Encoding::movie_picture,
        SealPlace::after_end, [output_layer](const Frame& frame, PendingFile& file) {
            const RgbaView rgba = output_layer.rgba(frame);
            YuvPicture picture(rgba.width(), rgba.height(),
                               info_of(output_layer.settings.codec).format);
            picture.update(rgba, {}, output_layer.display_transform(frame));
            for (const BytePlane& plane : picture.planes())
                file.write({reinterpret_cast<const char*>(plane.row(0)), plane.samples.size()});
        });
}

void load_stored_picture(const fs::path& movie, int number, YuvPlanes& planes) {
    const fs::path file = store_of(movie).file(number);
    std::ifstream stream(file, std::ios::binary);
    for (BytePlane& plane : planes)
        stream.read(reinterpret_cast<char*>(plane.row(0)), std::ssize(plane.samples));
    if (!stream) throw Error({file.string()}, "this picture is missing or cut short");
}

void remove_stored_pictures(const fs::path& movie, const FrameList& frames) {
    const FramePattern store = store_of(movie);
    std::error_code ignored;
    for (const int number : frames) fs::remove(store.file(number), ignored);
    remove_dead_temporaries(store.folder);
    fs::remove(store.folder, ignored);
}

}  // namespace rainshot
