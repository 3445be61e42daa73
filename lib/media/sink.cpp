#include "media/sink.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "media/display_writers.h"
#include "media/exr_writer.h"
#include "media/file_sink.h"
#include "media/movie_sink.h"
#include "media/overwrite.h"
#include "table/drop_table.h"

namespace rainshot {
namespace {

using Path = std::filesystem::path;
using Sink = std::unique_ptr<FrameSink>;

template <auto write, SealPlace place>
Sink open_display(const Path& path, const Delivery& delivery, const Subject& subject) {
    return open_file_sink(
        path, delivery, subject, Encoding::display, place,
        [subject](const Frame& frame, PendingFile& file) { write(frame, subject, file); });
}

Sink open_exr(const Path& path, const Delivery& delivery, const Subject& subject) {
    return open_file_sink(path, delivery, subject, Encoding::floats, SealPlace::after_end,
                          [subject, delivery](const Frame& frame, PendingFile& file) {
                              write_exr(frame, subject, delivery, file);
                          });
}

Sink open_table(const Path& path, const Delivery& delivery, const Subject& subject) {
    return open_file_sink(
        path, delivery, subject, Encoding::table, SealPlace::beside,
        [](const Frame& frame, PendingFile& file) { file.write(drop_table_text(frame.drops)); });
}

/// What a format keeps of a pixel's values. Each keeps all that the one before does.
enum class Fidelity : uint8_t { nothing, appearance, integers, floats };

struct Format {
    std::string_view extension;
    Sink (*open)(const Path&, const Delivery&, const Subject&);
    Fidelity fidelity;
    int longest_side = std::numeric_limits<int>::max();
};

// The limits are those of libx264, of libjpeg, and of readers that use libpng.
constexpr auto formats = std::to_array<Format>({
    {".mp4", open_movie_sink, Fidelity::appearance, 16384},
    {".mov", open_movie_sink, Fidelity::appearance, 16384},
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

int Delivery::most_at_once() const {
    size_t planes = 4;
    for (const Pass pass : layers) planes += info_of(pass).channels.size();
    const double frame_bytes = static_cast<double>(planes * sizeof(float)) * width * height;
    return static_cast<int>(std::max(1.0, std::min<double>(1e9 / frame_bytes, frames.size())));
}

Content content_of(const Path& path) {
    return format_of(path).fidelity == Fidelity::nothing ? Content::drops : Content::pixels;
}

bool is_movie(const Path& path) {
    return format_of(path).open == open_movie_sink;
}

Sink open_sink(const Path& path, const Delivery& delivery, const OutputSettings& settings,
               std::optional<Pass> pass) {
    const Format& format = format_of(path);
    const Subject subject{pass, settings, delivery.view};
    if (const Fidelity needed = needed_for(subject.holds()); pass && format.fidelity < needed) {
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
    return format.open(path, delivery, subject);
}

}  // namespace rainshot
