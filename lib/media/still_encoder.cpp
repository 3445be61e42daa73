#include "media/still_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "display/rgb.h"
#include "media/image_library.h"

namespace rainshot {
namespace {

/// Encodes in memory, because OpenImageIO's own file writing hides a full disk or exits on one.
template <class WritePixels>
void encode(const std::string& format, const OIIO::ImageSpec& spec, PendingFile& file,
            WritePixels write_pixels) {
    keep_image_library_on_calling_thread();
    OIIO::Filesystem::IOVecOutput memory;
    const auto output = OIIO::ImageOutput::create(format, &memory);
    if (!output) file.fail(OIIO::geterror());
    if (!output->open("frame." + format, spec) || !write_pixels(*output) || !output->close() ||
        output->has_error()) {
        file.fail(output->geterror());
    }
    file.write({reinterpret_cast<const char*>(memory.buffer().data()), memory.size()});
}

OIIO::ImageSpec rgb_spec(const Frame& frame, const OIIO::TypeDesc& type,
                         const std::string& compression) {
    OIIO::ImageSpec spec(frame.colour.width(), frame.colour.height(), 3, type);
    spec.attribute("compression", compression);
    return spec;
}

/// EXR and TIFF would record the time of day, so that no two runs gave the same bytes.
void fix_date(OIIO::ImageSpec& spec) {
    spec.attribute("DateTime", "2000:01:01 00:00:00");
}

OIIO::TypeDesc sample_type(const OutputSettings& settings) {
    return settings.bit_depth == BitDepth::sixteen ? OIIO::TypeUInt16 : OIIO::TypeUInt8;
}

void encode_display(const std::string& format, OIIO::ImageSpec spec, const Frame& frame,
                    const OutputSettings& settings, PendingFile& file) {
    spec.attribute("oiio:ColorSpace", "sRGB");
    const auto encode_rgb = [&](const auto& rgb) {
        encode(format, spec, file, [&](OIIO::ImageOutput& output) {
            return output.write_image(spec.format, rgb.samples.data(), OIIO::AutoStride,
                                      rgb.stride * spec.format.size());
        });
    };
    const bool roll_off = settings.rolls_off(frame.roll_off);
    if (spec.format == OIIO::TypeUInt16) {
        encode_rgb(to_rgb16(frame.colour, roll_off));
    } else {
        encode_rgb(to_rgb8(frame.colour, roll_off));
    }
}

/// Interleaves a strip of rows at a time, which stays in the cache.
bool write_planes(const std::vector<const Plane*>& planes, OIIO::ImageOutput& output) {
    constexpr int strip_rows = 16;
    constexpr float largest_half = 65504;
    const OIIO::ImageSpec& spec = output.spec();
    std::vector<float> strip(planes.size() * spec.width * strip_rows);
    for (int top = 0; top < spec.height; top += strip_rows) {
        const int bottom = std::min(top + strip_rows, spec.height);
        for (int channel = 0; channel < spec.nchannels; ++channel) {
            const float limit = spec.channelformat(channel) == OIIO::TypeHalf
                                    ? largest_half
                                    : std::numeric_limits<float>::max();
            size_t next = channel;
            for (int y = top; y < bottom; ++y) {
                const float* row = planes[channel]->row(y);
                for (int x = 0; x < spec.width; ++x, next += planes.size()) {
                    strip[next] = std::isnan(row[x]) ? 0 : std::clamp(row[x], -limit, limit);
                }
            }
        }
        if (!output.write_scanlines(top, bottom, 0, OIIO::TypeFloat, strip.data())) return false;
    }
    return true;
}

}  // namespace

void write_exr(const Frame& frame, FrameRate rate, PendingFile& file) {
    OIIO::ImageSpec spec = rgb_spec(frame, OIIO::TypeHalf, "zip:1");
    std::vector<const Plane*> planes{&frame.colour[0], &frame.colour[1], &frame.colour[2]};
    spec.channelformats.assign(3, OIIO::TypeHalf);
    for (const PassImage& pass : frame.passes) {
        const PassInfo& info = info_of(pass.pass);
        for (size_t i = 0; i < pass.planes.size(); ++i) {
            planes.push_back(&pass.planes[i]);
            spec.channelnames.push_back(fmt::format("{}.{}", info.name, info.channels[i]));
            spec.channelformats.push_back(info.full_float() ? OIIO::TypeFloat : OIIO::TypeHalf);
            ++spec.nchannels;
        }
    }
    const std::array fraction{rate.numerator, rate.denominator};
    spec.attribute(rate_attribute, OIIO::TypeRational, fraction.data());
    spec.attribute(roll_off_attribute, frame.roll_off ? 1 : 0);
    fix_date(spec);
    encode("exr", spec, file,
           [&](OIIO::ImageOutput& output) { return write_planes(planes, output); });
}

void write_png(const Frame& frame, const OutputSettings& settings, PendingFile& file) {
    // On dithered pictures this is six times faster than the default, and a tenth larger.
    constexpr int difference_from_row_above = 32;
    OIIO::ImageSpec spec = rgb_spec(frame, sample_type(settings), "rle");
    spec.attribute("png:filter", difference_from_row_above);
    encode_display("png", spec, frame, settings, file);
}

void write_jpeg(const Frame& frame, const OutputSettings& settings, PendingFile& file) {
    const std::string compression = fmt::format("jpeg:{}", settings.jpeg_quality);
    encode_display("jpeg", rgb_spec(frame, OIIO::TypeUInt8, compression), frame, settings, file);
}

void write_tiff(const Frame& frame, const OutputSettings& settings, PendingFile& file) {
    OIIO::ImageSpec spec = rgb_spec(frame, sample_type(settings), "lzw");
    // With an EXIF block, OpenImageIO 2.4 corrupts a TIFF that it encodes in memory.
    spec.attribute("tiff:write_exif", 0);
    fix_date(spec);
    encode_display("tiff", spec, frame, settings, file);
}

}  // namespace rainshot
