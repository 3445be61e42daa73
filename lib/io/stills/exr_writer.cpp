#include "io/stills/exr_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/stills/half.h"
#include "io/stills/image_library.h"

namespace rainshot {
namespace {

OIIO::TypeDesc exr_type(std::optional<Pass> pass) {
    return pass && info_of(*pass).full_float() ? OIIO::TypeFloat : OIIO::TypeHalf;
}

/// Stores the shot in numbered pieces, since FFmpeg 5.1 refuses an attribute over 255 bytes.
void record_shot(std::string_view yaml, OIIO::ImageSpec& spec) {
    constexpr size_t longest = 255;
    for (int piece = 0; !yaml.empty(); ++piece) {
        size_t size = yaml.size();
        if (size > longest) {
            // A piece ends after a whole line, or failing that after a whole UTF-8 character.
            size = yaml.rfind('\n', longest - 1) + 1;
            if (size == 0) size = longest;
            while (size > 1 && (static_cast<uint8_t>(yaml[size]) & 0xc0U) == 0x80) --size;
        }
        spec.attribute(fmt::format("rainshot:shot:{:05}", piece),
                       std::string(yaml.substr(0, size)));
        yaml.remove_prefix(size);
    }
}

template <class Sample>
void interleave(const std::vector<Sample>& row, int width, std::byte* out, size_t step) {
    const Sample* samples = row.data();
#pragma GCC unroll 8
    for (int x = 0; x < width; ++x) std::memcpy(out + x * step, samples + x, sizeof(Sample));
}

/// Interleaves a strip of rows at a time, which stays in the cache. They are given in the file's
/// own types, since OpenImageIO converts one sample at a time.
bool write_planes(const std::vector<const Plane*>& planes, int strip_rows,
                  OIIO::ImageOutput& output) {
    const OIIO::ImageSpec& spec = output.spec();
    const size_t pixel_bytes = spec.pixel_bytes(true);
    std::vector<std::byte> strip(pixel_bytes * spec.width * strip_rows);
    std::vector<uint16_t> halves(planes[0]->stride());
    std::vector<float> floats(spec.width);
    const auto finite = [](float value) {
        constexpr float largest = std::numeric_limits<float>::max();
        return std::isnan(value) ? 0 : std::clamp(value, -largest, largest);
    };
    for (int top = 0; top < spec.height; top += strip_rows) {
        const int bottom = std::min(top + strip_rows, spec.height);
        for (int y = top; y < bottom; ++y) {
            std::byte* out = &strip[pixel_bytes * spec.width * (y - top)];
            for (int channel = 0; channel < spec.nchannels; ++channel) {
                const float* row = planes[channel]->row(y);
                if (spec.channelformat(channel) == OIIO::TypeHalf) {
                    to_halves(row, spec.width, halves.data());
                    interleave(halves, spec.width, out, pixel_bytes);
                } else {
                    std::transform(row, row + spec.width, floats.begin(), finite);
                    interleave(floats, spec.width, out, pixel_bytes);
                }
                out += spec.channelformat(channel).size();
            }
        }
        if (!output.write_scanlines(top, bottom, 0, OIIO::TypeUnknown, strip.data())) return false;
    }
    return true;
}

}  // namespace

void write_exr(const Frame& frame, const OutputLayer& output_layer, const Delivery& delivery,
               PendingFile& file) {
    std::vector<const Plane*> planes = output_layer.planes(frame);
    // A pass on its own takes the plain names, R, G, B and A or else Y, which every viewer shows.
    OIIO::ImageSpec spec(planes[0]->width(), planes[0]->height(), static_cast<int>(planes.size()),
                         exr_type(output_layer.pass));
    spec.channelformats.assign(planes.size(), spec.format);
    for (const Pass pass : output_layer.pass ? std::vector<Pass>() : delivery.layers) {
        const PassInfo& info = info_of(pass);
        std::ranges::copy(planes_of(frame, pass), std::back_inserter(planes));
        for (const char channel : info.channels) {
            spec.channelnames.push_back(fmt::format("{}.{}", info.name, channel));
            spec.channelformats.push_back(exr_type(pass));
            ++spec.nchannels;
        }
    }
    // On noisy pictures, higher levels take much longer to save a few percent.
    spec.attribute("compression", "zip:1");
    const std::array fraction{delivery.rate.numerator, delivery.rate.denominator};
    spec.attribute(rate_attribute, OIIO::TypeRational, fraction.data());
    spec.attribute(roll_off_attribute,
                   frame.roll_off && output_layer.holds() == PassInfo::Holds::light ? 1 : 0);
    record_shot(delivery.shot, spec);
    fix_date(spec);

    // Frames are usually encoded in parallel. With fewer frames than threads, a frame's blocks are.
    constexpr int block_rows = 16;
    const bool split_blocks = delivery.most_at_once() < delivery.threads;
    if (split_blocks) give_exr_threads(delivery.threads);
    write_through_library("exr", spec, file, [&](OIIO::ImageOutput& output) {
        return write_planes(planes, block_rows * (split_blocks ? 4 * delivery.threads : 1), output);
    });
}

}  // namespace rainshot
