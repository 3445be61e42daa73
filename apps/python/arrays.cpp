#include "arrays.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/image/transfer.h"
#include "io/color/rgb.h"

namespace rainshot {
namespace {

template <class Value, class ToLight>
Image image_of(const pybind11::buffer_info& pixels, ToLight to_light) {
    Image image =
        Image::unfilled(static_cast<int>(pixels.shape[1]), static_cast<int>(pixels.shape[0]));
    const auto step = pixels.strides[1];
    for (int y = 0; y < image.height(); ++y) {
        for (int c = 0; c < 3; ++c) {
            const auto* row = static_cast<const std::byte*>(pixels.ptr) + y * pixels.strides[0] +
                              c * pixels.strides[2];
            for (int x = 0; x < image.width(); ++x) {
                Value value{};
                std::memcpy(&value, row + x * step, sizeof(Value));
                image[c].at(x, y) = to_light(value);
            }
        }
    }
    return image;
}

}  // namespace

Picture picture_of(const pybind11::buffer_info& pixels) {
    if (pixels.itemsize == sizeof(float)) {
        // One NaN would otherwise be blurred over the frame.
        static constexpr float brightest = 65504;
        return {image_of<float>(pixels,
                                [](float light) {
                                    return std::isnan(light)
                                               ? 0
                                               : std::clamp(light, -brightest, brightest);
                                }),
                true};
    }
    std::array<float, 256> lights{};
    for (size_t i = 0; i < lights.size(); ++i) lights[i] = srgb_decode(static_cast<float>(i) / 255);
    return {image_of<uint8_t>(pixels, [&](uint8_t value) { return lights[value]; })};
}

Array floats_of(std::span<const Plane> planes) {
    const int width = planes[0].width();
    const auto count = std::ssize(planes);
    Array array = Array::of<float>({planes[0].height(), width, count});
    if (count == 1) array.shape.pop_back();
    for (int y = 0; y < planes[0].height(); ++y) {
        for (int c = 0; c < count; ++c) {
            float* out = array.values<float>() + count * width * y + c;
            for (int x = 0; x < width; ++x) out[x * count] = planes[c].at(x, y);
        }
    }
    return array;
}

Array display_bytes_of(const Frame& frame, const OutputLayer& layer) {
    const DisplayRgb<uint8_t> rgb =
        to_rgb8(layer.rgba(frame).over_black(), layer.display_transform(frame));
    const ptrdiff_t row = 3 * frame.colour.width();
    Array array = Array::of<uint8_t>({frame.colour.height(), frame.colour.width(), 3});
    for (int y = 0; y < frame.colour.height(); ++y)
        std::copy_n(&rgb.samples[y * rgb.stride], row, array.values<uint8_t>() + y * row);
    return array;
}

}  // namespace rainshot
