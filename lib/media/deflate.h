#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// zlib's format by libdeflate, which is two to three times as fast both ways.
namespace rainshot {

/// On dithered or noisy pictures, higher levels take much longer to save a few percent.
inline constexpr int quick_compression = 1;

std::string deflated(std::span<const uint8_t> bytes, int level);

/// Returns how much of `bytes` it filled, or -1 if `stream` is damaged or holds more than fits.
ptrdiff_t inflate_into(std::span<uint8_t> bytes, std::string_view stream);

}  // namespace rainshot
