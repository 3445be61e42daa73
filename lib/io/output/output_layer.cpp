#include "io/output/output_layer.h"

#include <algorithm>
#include <stdexcept>

namespace rainshot {
namespace {

using Row = std::array<float*, 3>;

void unchanged(const Row& /*rgb*/, int /*count*/) {}

void from_signed(const Row& rgb, int count) {
    for (float* channel : rgb) {
        for (int x = 0; x < count; ++x) channel[x] = (channel[x] + 1) / 2;
    }
}

/// The highest byte is red.
void as_three_bytes(const Row& rgb, int count) {
    for (int x = 0; x < count; ++x) {
        auto id = static_cast<uint32_t>(rgb[0][x]);
        for (int c = 2; c >= 0; --c, id /= 256) rgb[c][x] = static_cast<float>(id % 256) / 255;
    }
}

}  // namespace

std::vector<const Plane*> planes_of(const Frame& frame, Pass pass) {
    const auto image = std::ranges::find(frame.passes, pass, &PassImage::pass);
    if (image == frame.passes.end()) throw std::logic_error("a pass to write was not rendered");
    std::vector<const Plane*> planes;
    for (const Plane& plane : image->planes) planes.push_back(&plane);
    return planes;
}

std::vector<const Plane*> OutputLayer::planes(const Frame& frame) const {
    if (pass) return planes_of(frame, *pass);
    std::vector planes{&frame.colour[0], &frame.colour[1], &frame.colour[2]};
    if (!frame.alpha.empty()) planes.push_back(&frame.alpha);
    return planes;
}

RgbaView OutputLayer::rgba(const Frame& frame) const {
    const std::vector<const Plane*> all = planes(frame);
    RgbaView rgba;
    for (size_t c = 0; c < 3; ++c) rgba.rgb[c] = all[all.size() < 3 ? 0 : c];
    if (all.size() == 4) rgba.alpha = all[3];
    return rgba;
}

DisplayTransform OutputLayer::display_transform(const Frame& frame) const {
    switch (holds()) {
        case PassInfo::Holds::light:
            return {.roll_off = settings.rolls_off(frame.roll_off),
                    .view = view,
                    .dither = frame.dither};
        case PassInfo::Holds::identity:
            return {.view = as_three_bytes, .dither = false};
        case PassInfo::Holds::vector:
            return {.view = from_signed, .dither = false};
        default:
            return {.view = unchanged, .dither = false};
    }
}

int OutputLayer::channels(const RgbaView& rgba) const {
    return (holds() == PassInfo::Holds::fraction ? 1 : 3) + (rgba.alpha != nullptr ? 1 : 0);
}

int OutputLayer::bits() const {
    // Ids need exactly three bytes.
    return settings.bit_depth == BitDepth::sixteen && holds() != PassInfo::Holds::identity ? 16 : 8;
}

}  // namespace rainshot
