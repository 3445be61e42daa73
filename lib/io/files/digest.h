#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// MurmurHash3 digests, as 32 hexadecimal digits. They detect accidents, not forgery.
namespace rainshot {

inline constexpr size_t digest_size = 32;

std::string digest_of(std::string_view bytes);

/// Hashes at most the first `size` bytes. Throws Error.
std::string digest_of_file(const std::filesystem::path& file, uintmax_t size = UINTMAX_MAX);

}  // namespace rainshot
