#include "io/stills/row_decoder.h"

#include <Eigen/Core>
#include <algorithm>
#include <limits>

namespace rainshot {
namespace {

using Rgb = std::array<float*, 3>;

/// The finite value of every half float, by its bits.
const float* halves() {
    static const std::vector<float> values = [] {
        std::vector<float> all(1U << 16U);
        for (size_t bits = 0; bits < all.size(); ++bits)
            all[bits] = Eigen::numext::bit_cast<Eigen::half>(static_cast<uint16_t>(bits));
        sanitise(all.data(), static_cast<int>(all.size()));
        return all;
    }();
    return values.data();
}

template <class Sample, class Value>
void take_channel(const Sample* samples, ptrdiff_t step, int pixels, float* out, Value value_of) {
#pragma GCC unroll 8
    for (int x = 0; x < pixels; ++x) out[x] = value_of(samples[x * step]);
}

template <class Sample>
void decode_codes(const PictureLayout& layout, const TransferLut& lut, const Sample* samples,
                  int pixels, const Rgb& rgb, float* alpha) {
    constexpr int64_t white = std::numeric_limits<Sample>::max();
    for (int c = 0; c < 3; ++c) {
        const float* light = lut.of(c);
        take_channel(samples + layout.rgb[c], layout.channels, pixels, rgb[c],
                     [light](Sample code) { return light[code]; });
    }
    if (!layout.alpha) return;
    take_channel(samples + *layout.alpha, layout.channels, pixels, alpha,
                 [](Sample code) { return 1.0F * code / white; });
    if (!layout.premultiplied) return;
    for (int x = 0; x < pixels; ++x, samples += layout.channels) {
        const int64_t alpha_code = samples[*layout.alpha];
        if (alpha_code == 0 || alpha_code == white) continue;
        for (int c = 0; c < 3; ++c) {
            const int64_t code = (samples[layout.rgb[c]] * white + alpha_code / 2) / alpha_code;
            rgb[c][x] = lut.of(c)[std::min(code, white)];
        }
    }
}

void take_floats(const float* samples, ptrdiff_t step, int pixels, float* out) {
    take_channel(samples, step, pixels, out, std::identity());
    sanitise(out, pixels);
}

void take_floats(const uint16_t* samples, ptrdiff_t step, int pixels, float* out) {
    const float* values = halves();
    take_channel(samples, step, pixels, out, [values](uint16_t bits) { return values[bits]; });
}

template <class Sample>
void decode_floats(const PictureLayout& layout, const ColourSpace& space, const Sample* samples,
                   int pixels, const Rgb& rgb, float* alpha) {
    for (int c = 0; c < 3; ++c) {
        const ColourSpace::Decode& curve = space.curve(c);
        take_floats(samples + layout.rgb[c], layout.channels, pixels, rgb[c]);
        if (!curve) continue;
        std::transform(rgb[c], rgb[c] + pixels, rgb[c], std::cref(curve));
        sanitise(rgb[c], pixels);
    }
    if (!layout.alpha) return;
    take_floats(samples + *layout.alpha, layout.channels, pixels, alpha);
    std::transform(alpha, alpha + pixels, alpha, [](float value) { return std::max(value, 0.0F); });
}

}  // namespace

RowDecoder::RowDecoder(const PictureLayout& layout, const ColourSpace& space)
    : layout_(layout), space_(space) {
    if (!layout.floats()) lut_ = {space, layout.type == SampleType::uint8 ? 255 : 65535};
}

void RowDecoder::operator()(const void* samples, int pixels, const Rgb& rgb, float* alpha) const {
    const auto* words = static_cast<const uint16_t*>(samples);
    switch (layout_.type) {
        case SampleType::uint8:
            decode_codes(layout_, lut_, static_cast<const uint8_t*>(samples), pixels, rgb, alpha);
            break;
        case SampleType::uint16:
            decode_codes(layout_, lut_, words, pixels, rgb, alpha);
            break;
        case SampleType::float16:
            decode_floats(layout_, space_, words, pixels, rgb, alpha);
            break;
        case SampleType::float32:
            decode_floats(layout_, space_, static_cast<const float*>(samples), pixels, rgb, alpha);
            break;
    }
}

}  // namespace rainshot
