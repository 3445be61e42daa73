#include "io/stills/display_writers.h"

#include <fmt/format.h>

#include "io/color/rgb.h"
#include "io/stills/image_library.h"

namespace rainshot {
namespace {

OIIO::ImageSpec display_spec(const Layer& layer, const OutputLayer& output_layer, int bits,
                             const std::string& compression) {
    OIIO::ImageSpec spec(layer.width(), layer.height(), output_layer.channels(layer),
                         bits == 16 ? OIIO::TypeUInt16 : OIIO::TypeUInt8);
    spec.attribute("compression", compression);
    if (layer.alpha != nullptr) spec.attribute("oiio:UnassociatedAlpha", 1);
    if (output_layer.is_srgb()) spec.attribute("oiio:ColorSpace", "sRGB");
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

void write_png(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    // On dithered pictures this is six times faster than the default, and a tenth larger.
    constexpr int difference_from_row_above = 32;
    const Layer layer = output_layer.layer(frame);
    OIIO::ImageSpec spec = display_spec(layer, output_layer, output_layer.bits(), "rle");
    spec.attribute("png:filter", difference_from_row_above);
    encode_display("png", spec, layer, output_layer.look(frame), file);
}

void write_jpeg(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    const std::string compression = fmt::format("jpeg:{}", output_layer.settings.jpeg_quality);
    const Layer layer = output_layer.layer(frame).over_black();
    encode_display("jpeg", display_spec(layer, output_layer, 8, compression), layer,
                   output_layer.look(frame), file);
}

void write_tiff(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    const Layer layer = output_layer.layer(frame);
    OIIO::ImageSpec spec = display_spec(layer, output_layer, output_layer.bits(), "lzw");
    // With an EXIF block, OpenImageIO 2.4 corrupts a TIFF that it encodes in memory.
    spec.attribute("tiff:write_exif", 0);
    fix_date(spec);
    encode_display("tiff", spec, layer, output_layer.look(frame), file);
}

}  // namespace rainshot
