#pragma once

#include <pybind11/pybind11.h>

#include "base/image/frame.h"
#include "io/output/output_layer.h"

// Arrays cross as plain buffers, so the module does not depend on NumPy's binary interface.
namespace rainshot {

/// Of height x width x 3 values at any strides: sRGB bytes, or linear floats.
Picture picture_of(const pybind11::buffer_info& pixels);

/// Rows of interleaved values.
struct Array {
    std::vector<pybind11::ssize_t> shape;
    std::string format;
    std::vector<std::byte> bytes;

    template <class Value>
    static Array of(std::vector<pybind11::ssize_t> shape) {
        size_t size = sizeof(Value);
        for (const auto side : shape) size *= side;
        return {std::move(shape), pybind11::format_descriptor<Value>::format(),
                std::vector<std::byte>(size)};
    }
    template <class Value>
    Value* values() {
        return reinterpret_cast<Value*>(bytes.data());
    }
};

/// One plane gives two dimensions, and several give three.
Array floats_of(std::span<const Plane> planes);
/// What a PNG of the picture would hold.
Array display_bytes_of(const Frame& frame, const OutputLayer& layer);

}  // namespace rainshot
