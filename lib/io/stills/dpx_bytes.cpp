#include "io/stills/dpx_bytes.h"

#include <algorithm>
#include <fstream>

#include "base/core/text.h"
#include "io/files/big_endian.h"

namespace rainshot {

std::optional<std::string> dpx_without_padding(const std::filesystem::path& file) {
    constexpr size_t padding_at = 812;
    std::string header(padding_at + 4, '\0');
    std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
    const auto ordered = [&](std::string bytes) {
        if (!header.starts_with("SDPX")) std::ranges::reverse(bytes);
        return bytes;
    };
    const auto field = [&](size_t at, size_t size) -> uint64_t {
        return from_big_endian(ordered(header.substr(at, size)));
    };
    const uint64_t start = field(4, 4);
    const uint64_t width = field(772, 4);
    const uint64_t height = field(776, 4);
    const uint64_t descriptor = field(800, 1);
    const uint64_t bits = field(803, 1);
    const bool filled = field(804, 2) != 0;

    constexpr uint64_t rgb = 50;
    constexpr uint64_t luma = 6;
    if (descriptor != rgb && descriptor != luma) return std::nullopt;
    if (bits != 8 && bits != 16 && (bits != 12 || !filled)) return std::nullopt;
    const uint64_t row = width * (descriptor == rgb ? 3 : 1) * (bits == 8 ? 1 : 2);
    const uint64_t padding = (4 - row % 4) % 4;
    if (padding == 0 || start < header.size() ||
        file_size(file) != start + (row + padding) * height)
        return std::nullopt;

    constexpr size_t max_file_megabytes = 2048;
    const std::string stored = read_file(file, max_file_megabytes);
    std::string bytes = stored.substr(0, start);
    for (uint64_t at = start; at < stored.size(); at += row + padding)
        bytes.append(stored, at, row);
    bytes.resize(stored.size());
    return bytes.replace(padding_at, 4, 4, '\0');
}

}  // namespace rainshot
