#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as PNG, JPEG and MP4 store them.
namespace rainshot {

inline std::string big_endian(size_t value, int bytes = 4) {
    std::string text(bytes, '\0');
    for (int i = bytes - 1; i >= 0; --i, value /= 256) text[i] = static_cast<char>(value % 256);
    return text;
}

/// Reads at most four bytes.
inline uint32_t from_big_endian(std::string_view bytes) {
    uint32_t value = 0;
    for (const char byte : bytes) value = 256 * value + static_cast<uint8_t>(byte);
    return value;
}

}  // namespace rainshot
