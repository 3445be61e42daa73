#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace rainshot {

/// A hash that changes when the file is written, replaced, made or removed. Nothing is read.
uint64_t file_signature(const std::filesystem::path& file);
uint64_t files_signature(std::span<const std::filesystem::path> files);

}  // namespace rainshot
