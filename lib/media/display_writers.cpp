#include "media/display_writers.h"

#include <fmt/format.h>

#include "display/rgb.h"
#include "media/image_library.h"

namespace rainshot {
namespace {

OIIO::ImageSpec display_spec(const Layer& layer, const Subject& subject, int bits,
                             const std::string& compression) {
    OIIO::ImageSpec spec(layer.width(), layer.height(), subject.channels(layer),
                         bits == 16 ? OIIO::TypeUInt16 : OIIO::TypeUInt8);
    spec.attribute("compression", compression);
    if (layer.alpha != nullptr) spec.attribute("oiio:UnassociatedAlpha", 1);
    if (subject.is_srgb()) spec.attribute("oiio:ColorSpace", "sRGB");
    return spec;
}

void encode_display(const std::string& format, const OIIO::ImageSpec& spec, const Layer& layer,
                    const Look& look, PendingFile& file) {
    const auto encode_rgb = [&](const auto& rgb) {
        write_through_library(format, spec, file, [&](OIIO::ImageOutput& output) {
            const auto bytes = static_cast<OIIO::stride_t>(spec.format.size());
            return output.write_image(spec.format, rgb.samples.data(), rgb.channels * bytes,
                                      rgb.stride * bytes);
        });
    };
    if (spec.format == OIIO::TypeUInt16) {
        encode_rgb(to_rgb16(layer, look));
    } else {
        encode_rgb(to_rgb8(layer, look));
    }
}

}  // namespace

void write_png(const Frame& frame, const Subject& subject, PendingFile& file) {
    // On dithered pictures this is six times faster than the default, and a tenth larger.
    constexpr int difference_from_row_above = 32;
    const Layer layer = subject.layer(frame);
    OIIO::ImageSpec spec = display_spec(layer, subject, subject.bits(), "rle");
    spec.attribute("png:filter", difference_from_row_above);
    encode_display("png", spec, layer, subject.look(frame), file);
}

void write_jpeg(const Frame& frame, const Subject& subject, PendingFile& file) {
    const std::string compression = fmt::format("jpeg:{}", subject.settings.jpeg_quality);
    const Layer layer = subject.layer(frame).over_black();
    encode_display("jpeg", display_spec(layer, subject, 8, compression), layer, subject.look(frame),
                   file);
}

void write_tiff(const Frame& frame, const Subject& subject, PendingFile& file) {
    const Layer layer = subject.layer(frame);
    OIIO::ImageSpec spec = display_spec(layer, subject, subject.bits(), "lzw");
    // With an EXIF block, OpenImageIO 2.4 corrupts a TIFF that it encodes in memory.
    spec.attribute("tiff:write_exif", 0);
    fix_date(spec);
    encode_display("tiff", spec, layer, subject.look(frame), file);
}

}  // namespace rainshot
