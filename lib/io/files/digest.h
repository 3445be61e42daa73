#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Hashes that tell content apart by accident, not against forgery. Each is 32 hexadecimal digits.
namespace rainshot {

inline constexpr size_t digest_size = 32;

std::string digest_of(std::string_view bytes);

/// Of at most the first `size` bytes. Throws Error.
std::string digest_of_file(const std::filesystem::path& file, uintmax_t size = UINTMAX_MAX);

}  // namespace rainshot
