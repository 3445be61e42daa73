#include "io/formats/open_sink.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/files/overwrite.h"
#include "io/movies/movie_sink.h"
#include "io/output/file_sink.h"
#include "io/stills/display_writers.h"
#include "io/stills/exr_writer.h"
#include "io/tables/drop_table.h"

namespace rainshot {
namespace {

using Path = std::filesystem::path;
using Sink = std::unique_ptr<FrameSink>;

template <auto write, SealPlace place>
Sink open_display(const Path& path, const Delivery& delivery, const OutputLayer& output_layer) {
    return open_file_sink(path, delivery, output_layer, Encoding::display, place,
                          [output_layer](const Frame& frame, PendingFile& file) {
                              write(frame, output_layer, file);
                          });
}

Sink open_exr(const Path& path, const Delivery& delivery, const OutputLayer& output_layer) {
    return open_file_sink(path, delivery, output_layer, Encoding::floats, SealPlace::after_end,
                          [output_layer, delivery](const Frame& frame, PendingFile& file) {
                              write_exr(frame, output_layer, delivery, file);
                          });
}

Sink open_table(const Path& path, const Delivery& delivery, const OutputLayer& output_layer) {
    return open_file_sink(
        path, delivery, output_layer, Encoding::table, SealPlace::beside,
        [](const Frame& frame, PendingFile& file) { file.write(drop_table_text(frame.drops)); });
}

/// What a format keeps of a pixel's values. Each keeps all that the one before does.
enum class Fidelity : uint8_t { nothing, appearance, integers, floats };

struct Format {
    std::string_view extension;
    Sink (*open)(const Path&, const Delivery&, const OutputLayer&);
    Fidelity fidelity;
    int longest_side = std::numeric_limits<int>::max();
};

// The limits are those of libx264, which other movies share, of libwebp, of libjpeg, and of readers
// that use libpng.
constexpr auto formats = std::to_array<Format>({
    {".mp4", open_movie_sink, Fidelity::appearance, 16384},
    {".mov", open_movie_sink, Fidelity::appearance, 16384},
    {".webm", open_movie_sink, Fidelity::appearance, 16384},
    {".gif", open_movie_sink, Fidelity::appearance, 16384},
    {".webp", open_movie_sink, Fidelity::appearance, 16383},
    {".exr", open_exr, Fidelity::floats},
    {".png", open_display<write_png, SealPlace::png_text>, Fidelity::integers, 1'000'000},
    {".jpg", open_display<write_jpeg, SealPlace::jpeg_comment>, Fidelity::appearance, 65500},
    {".jpeg", open_display<write_jpeg, SealPlace::jpeg_comment>, Fidelity::appearance, 65500},
    {".tif", open_display<write_tiff, SealPlace::after_end>, Fidelity::integers},
    {".tiff", open_display<write_tiff, SealPlace::after_end>, Fidelity::integers},
    {".csv", open_table, Fidelity::nothing},
});

std::string extensions_with(Fidelity least) {
    std::string extensions;
    for (const Format& format : formats) {
        if (format.fidelity >= least) extensions += fmt::format(" {}", format.extension);
    }
    return extensions;
}

Fidelity needed_for(PassInfo::Holds holds) {
    using enum PassInfo::Holds;
    if (holds == measure) return Fidelity::floats;
    return holds == identity || holds == vector ? Fidelity::integers : Fidelity::appearance;
}

const Format& format_of(const Path& path) {
    const std::string extension = lower_case(path.extension().string());
    const auto* format = std::ranges::find(formats, extension, &Format::extension);
    if (format != formats.end()) return *format;
    throw Error({path.string()}, "an output must be a file name that ends in one of" +
                                     extensions_with(Fidelity::nothing));
}

}  // namespace

Content content_of(const Path& path) {
    return format_of(path).fidelity == Fidelity::nothing ? Content::drops : Content::pixels;
}

bool holds_scene_light(const Path& path) {
    return format_of(path).fidelity == Fidelity::floats;
}

bool is_movie(const Path& path) {
    return format_of(path).open == open_movie_sink;
}

Sink open_sink(const Path& path, const Delivery& delivery, const OutputSettings& settings,
               std::optional<Pass> pass) {
    const Format& format = format_of(path);
    const OutputLayer output_layer{pass, settings, delivery.view};
    if (const Fidelity needed = needed_for(output_layer.holds());
        pass && format.fidelity < needed) {
        throw Error({path.string()},
                    fmt::format("{} would spoil the {} pass; use{}", format.extension,
                                info_of(*pass).name, extensions_with(needed)));
    }
    if (std::max(delivery.width, delivery.height) > format.longest_side) {
        throw Error(
            {path.string()},
            fmt::format("{}x{} is too large: {} takes at most {} pixels a side", delivery.width,
                        delivery.height, format.extension, format.longest_side));
    }
    refuse_to_overwrite(delivery.inputs, path, delivery.frames);
    return format.open(path, delivery, output_layer);
}

}  // namespace rainshot
