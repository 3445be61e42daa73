#pragma once

#include <string>
#include <string_view>

// A PNG is its signature and then chunks, each a length, a type, data and a checksum.
namespace rainshot {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct PngChunk {
    std::string_view type;
    std::string_view data;

    /// Takes the chunk at the start of `bytes` off them. Throws Error if it is not whole and sound.
    static PngChunk take_from(std::string_view& bytes);

    std::string bytes() const;
};

}  // namespace rainshot
