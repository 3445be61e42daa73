#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "io/color/colour_space.h"
#include "io/input/presentation.h"

namespace rainshot {

/// A rectangle of pixels, from its top left corner.
struct PixelWindow {
    int64_t x = 0;
    int64_t y = 0;
    int width = 0;
    int height = 0;
};

enum class SampleType : uint8_t { uint8, uint16, float16, float32 };

/// What the rows that are read from a picture file hold, and where they belong.
struct PictureLayout {
    SampleType type = SampleType::uint8;
    int channels = 0;          ///< Interleaved.
    std::array<int, 3> rgb{};  ///< Channel indices; all the same for grey.
    std::optional<int> alpha;
    bool premultiplied = false;         ///< In the stored values, whether or not they are linear.
    bool alpha_may_be_padding = false;  ///< It is, if it is zero throughout.

    int width = 0;
    int height = 0;
    PixelWindow data;  ///< An EXR may store more or less than the whole picture.
    Presentation presentation;

    bool floats() const { return type == SampleType::float16 || type == SampleType::float32; }
    size_t pixel_bytes() const {
        if (type == SampleType::uint8) return channels;
        return size_t{type == SampleType::float32 ? 4U : 2U} * channels;
    }
    size_t row_bytes() const { return pixel_bytes() * data.width; }
};

/// Receives each row of the data window once, in any order and on any thread.
using TakeRow = std::function<void(int y, const void* samples)>;

}  // namespace rainshot
