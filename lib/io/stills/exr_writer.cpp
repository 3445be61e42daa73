#include "io/stills/exr_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <limits>

#include "io/color/standard_spaces.h"
#include "io/input/presentation.h"
#include "io/stills/attributes.h"
#include "io/stills/exr_layer.h"
#include "io/stills/exr_parts.h"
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

/// One part of a file. Its channels share a compression.
struct Part {
    OIIO::ImageSpec spec;
    std::vector<const Plane*> planes;

    /// The first layer of a file takes the plain names, R, G, B and A or else Y, which every viewer
    /// shows.
    void add(const ExrLayer& layer, bool plain) {
        const std::string_view plain_names = layer.planes.size() == 1 ? "Y" : "RGBA";
        for (size_t c = 0; c < layer.planes.size(); ++c) {
            const PassInfo* info = layer.pass && !plain ? &info_of(*layer.pass) : nullptr;
            spec.channelnames.push_back(info != nullptr
                                            ? fmt::format("{}.{}", info->name, info->channels[c])
                                            : std::string(1, plain_names[c]));
            spec.channelformats.push_back(exr_type(layer.pass));
            planes.push_back(layer.planes[c]);
        }
        spec.nchannels = static_cast<int>(planes.size());
        spec.format = spec.channelformats.front();
    }
};

std::string compression_of(ExrCompression compression) {
    // On noisy pictures, higher levels take much longer to save a few percent.
    return compression == ExrCompression::zip ? "zip:1" : std::string(name_of(compression));
}

}  // namespace

void write_exr(const Frame& frame, const OutputLayer& output_layer, const Delivery& delivery,
               PendingFile& file) {
    const OutputSettings& settings = output_layer.settings;
    const Gamut& gamut = *gamut_named(name_of(settings.colour_space));
    const auto from_rec709 = matrix_from_rec709(gamut.xy);
    const std::vector<const Plane*> first = output_layer.planes(frame);
    const std::array shown{first[0]->width(), first[0]->height()};
    const auto squeezed = anamorphic_size(frame.metadata, shown[0], shown[1]);
    const std::array size = squeezed.value_or(shown);

    std::deque<ExrLayer> layers;
    layers.emplace_back(output_layer.pass, first, size, from_rec709);
    for (const Pass pass : output_layer.pass ? std::vector<Pass>() : delivery.layers)
        layers.emplace_back(pass, planes_of(frame, pass), size, from_rec709);
    const bool light = layers.front().is_light();

    OIIO::ImageSpec common(size[0], size[1], 0, OIIO::TypeHalf);
    fix_date(common);
    record(frame.metadata, delivery.rate, common);
    if (squeezed)
        common.attribute("PixelAspectRatio", static_cast<float>(frame.metadata.pixel_aspect));
    const std::array fraction{delivery.rate.numerator, delivery.rate.denominator};
    common.attribute(rate_attribute, OIIO::TypeRational, fraction.data());
    if (light && from_rec709)
        common.attribute("chromaticities", chromaticities_type, gamut.xy.data());

    // DWAA is lossy for any channel named R, G, B or Y, so data needs a part of its own.
    const bool lossy = settings.compression == ExrCompression::dwaa;
    std::vector<Part> parts{{common, {}}};
    for (const ExrLayer& layer : layers) {
        const bool apart = lossy && light && !layer.is_light();
        if (apart && parts.size() == 1) parts.push_back({common, {}});
        parts[apart ? 1 : 0].add(layer, &layer == &layers.front());
    }
    std::vector<OIIO::ImageSpec> specs;
    for (const Part& part : parts) {
        const bool data = !light || !specs.empty();
        OIIO::ImageSpec& spec = specs.emplace_back(part.spec);
        spec.attribute("compression",
                       compression_of(data && lossy ? ExrCompression::zip : settings.compression));
        spec.attribute(interop_attribute,
                       data ? "data" : fmt::format("lin_{}_scene", gamut.interop_name));
    }
    specs[0].attribute(roll_off_attribute, frame.roll_off && light ? 1 : 0);
    record_shot(delivery.shot, specs[0]);

    // Frames are usually encoded in parallel. With fewer frames than threads, a frame's blocks are.
    constexpr int block_rows = 16;
    const bool split_blocks = delivery.most_at_once() < delivery.threads;
    if (split_blocks) give_exr_threads(delivery.threads);
    const int strip_rows = block_rows * (split_blocks ? 4 * delivery.threads : 1);
    std::vector<EncodedPart> encoded;
    for (size_t i = 0; i < parts.size(); ++i) {
        const auto write = [&](OIIO::ImageOutput& output) {
            return write_planes(parts[i].planes, strip_rows, output);
        };
        encoded.push_back(
            {i == 0 ? "rgba" : "data", encoded_by_library("exr", specs[i], file, write)});
    }
    file.write(joined_parts(std::move(encoded)));
}

}  // namespace rainshot
