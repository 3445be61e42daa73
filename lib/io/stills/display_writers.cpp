#include "io/stills/display_writers.h"

#include <fmt/format.h>

#include "io/color/rgb.h"
#include "io/stills/image_library.h"

namespace rainshot {
namespace {

OIIO::ImageSpec display_spec(const RgbaView& rgba, const OutputLayer& output_layer, int bits,
                             const std::string& compression) {
    OIIO::ImageSpec spec(rgba.width(), rgba.height(), output_layer.channels(rgba),
                         bits == 16 ? OIIO::TypeUInt16 : OIIO::TypeUInt8);
    spec.attribute("compression", compression);
    if (rgba.alpha != nullptr) spec.attribute("oiio:UnassociatedAlpha", 1);
    if (output_layer.is_srgb()) spec.attribute("oiio:ColorSpace", "sRGB");
    return spec;
}

void encode_display(const std::string& format, const OIIO::ImageSpec& spec, const RgbaView& rgba,
                    const DisplayTransform& transform, PendingFile& file) {
    const auto encode_rgb = [&](const auto& rgb) {
        file.write(encoded_by_library(format, spec, file, [&](OIIO::ImageOutput& output) {
            const auto bytes = static_cast<OIIO::stride_t>(spec.format.size());
            return output.write_image(spec.format, rgb.samples.data(), rgb.channels * bytes,
                                      rgb.stride * bytes);
        }));
    };
    if (spec.format == OIIO::TypeUInt16) {
        encode_rgb(to_rgb16(rgba, transform));
    } else {
        encode_rgb(to_rgb8(rgba, transform));
    }
}

}  // namespace

void write_png(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    // On dithered pictures this is six times faster than the default, and a tenth larger.
    constexpr int difference_from_row_above = 32;
    const RgbaView rgba = output_layer.rgba(frame);
    OIIO::ImageSpec spec = display_spec(rgba, output_layer, output_layer.bits(), "rle");
    spec.attribute("png:filter", difference_from_row_above);
    encode_display("png", spec, rgba, output_layer.display_transform(frame), file);
}

void write_jpeg(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    const std::string compression = fmt::format("jpeg:{}", output_layer.settings.jpeg_quality);
    const RgbaView rgba = output_layer.rgba(frame).over_black();
    encode_display("jpeg", display_spec(rgba, output_layer, 8, compression), rgba,
                   output_layer.display_transform(frame), file);
}

void write_tiff(const Frame& frame, const OutputLayer& output_layer, PendingFile& file) {
    const RgbaView rgba = output_layer.rgba(frame);
    OIIO::ImageSpec spec = display_spec(rgba, output_layer, output_layer.bits(), "lzw");
    // With an EXIF block, OpenImageIO 2.4 corrupts a TIFF that it encodes in memory.
    spec.attribute("tiff:write_exif", 0);
    fix_date(spec);
    encode_display("tiff", spec, rgba, output_layer.display_transform(frame), file);
}

}  // namespace rainshot
