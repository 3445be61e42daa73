#include "media/png_writer.h"

#include "display/rgb.h"
#include "media/big_endian.h"
#include "media/deflate.h"
#include "media/png_chunk.h"

namespace rainshot {
namespace {

std::string header(const Layer& layer, int bits, int channels) {
    constexpr std::array<char, 4> colour_types{0, 4, 2, 6};
    // The zeros choose the only compression and filtering there are, and no interlacing.
    const std::string format{static_cast<char>(bits), colour_types.at(channels - 1), 0, 0, 0};
    return PngChunk{"IHDR", big_endian(layer.width()) + big_endian(layer.height()) + format}
        .bytes();
}

/// With the gamma and chromaticities that the standard gives for readers that know no `sRGB`.
std::string srgb_chunks() {
    std::string white_and_primaries;
    for (const int value : {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000})
        white_and_primaries += big_endian(value);
    constexpr int absolute_colorimetric = 3;
    return PngChunk{"gAMA", big_endian(45455)}.bytes() +
           PngChunk{"sRGB", big_endian(absolute_colorimetric, 1)}.bytes() +
           PngChunk{"cHRM", white_and_primaries}.bytes();
}

/// Each byte less the one above it, which packs dithered pictures as well as any choice by rows.
template <class Sample>
std::vector<uint8_t> filtered_rows(const DisplayRgb<Sample>& rgb, int width, int height,
                                   int channels) {
    constexpr uint8_t difference_from_above = 2;
    const size_t samples = static_cast<size_t>(width) * channels;
    const size_t row_bytes = 1 + samples * sizeof(Sample);
    std::vector<uint8_t> rows(row_bytes * height);
    const std::vector<Sample> blank(rgb.stride);
    for (int y = 0; y < height; ++y) {
        const Sample* row = &rgb.samples[y * rgb.stride];
        const Sample* above = y == 0 ? blank.data() : row - rgb.stride;
        uint8_t* out = &rows[y * row_bytes];
        *out++ = difference_from_above;
        for (size_t i = 0, step = rgb.channels / channels; i < samples; ++i) {
            if (sizeof(Sample) == 2) *out++ = row[i * step] / 256 - above[i * step] / 256;
            *out++ = row[i * step] - above[i * step];
        }
    }
    return rows;
}

}  // namespace

void write_png(const Frame& frame, const Subject& subject, PendingFile& file) {
    const Layer layer = subject.layer(frame);
    const Look look = subject.look(frame);
    const int channels = subject.channels(layer);
    const auto compressed = [&](const auto& rgb) {
        return deflated(filtered_rows(rgb, layer.width(), layer.height(), channels),
                        quick_compression);
    };
    const std::string rows =
        subject.bits() == 16 ? compressed(to_rgb16(layer, look)) : compressed(to_rgb8(layer, look));

    file.write(std::string(png_signature) + header(layer, subject.bits(), channels) +
               (subject.is_srgb() ? srgb_chunks() : ""));
    constexpr size_t longest_chunk = 1U << 20U;
    for (size_t at = 0; at < rows.size(); at += longest_chunk)
        file.write(PngChunk{"IDAT", std::string_view(rows).substr(at, longest_chunk)}.bytes());
    file.write(PngChunk{"IEND", ""}.bytes());
}

}  // namespace rainshot
