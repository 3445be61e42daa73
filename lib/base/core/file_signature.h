#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <utility>

namespace rainshot {

/// A hash that changes when the file is written, replaced, made or removed. Nothing is read.
uint64_t file_signature(const std::filesystem::path& file);
uint64_t files_signature(std::span<const std::filesystem::path> files);

/// A file as it was just before it was first read.
struct SignedFile {
    std::filesystem::path path;
    uint64_t signature = file_signature(path);

    explicit SignedFile(std::filesystem::path file) : path(std::move(file)) {}
    bool changed() const { return file_signature(path) != signature; }
};

}  // namespace rainshot
