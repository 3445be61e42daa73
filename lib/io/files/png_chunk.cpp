#include "io/files/png_chunk.h"

#include <libdeflate.h>

#include "base/core/error.h"
#include "io/files/big_endian.h"

namespace rainshot {
namespace {

/// The length, the type and the checksum.
constexpr size_t framing_bytes = 12;

uint32_t checksum_of(std::string_view type_and_data) {
    return libdeflate_crc32(0, type_and_data.data(), type_and_data.size());
}

}  // namespace

PngChunk PngChunk::take_from(std::string_view& bytes) {
    const size_t length = from_big_endian(bytes.substr(0, 4));
    if (bytes.size() < framing_bytes + length) throw Error("the picture is cut short");
    if (checksum_of(bytes.substr(4, 4 + length)) != from_big_endian(bytes.substr(8 + length, 4)))
        throw Error("the picture is damaged (a checksum is wrong)");
    const PngChunk chunk{bytes.substr(4, 4), bytes.substr(8, length)};
    bytes.remove_prefix(framing_bytes + length);
    return chunk;
}

std::string PngChunk::bytes() const {
    std::string all = big_endian(data.size());
    all.reserve(framing_bytes + data.size());
    all.append(type).append(data);
    all += big_endian(checksum_of(std::string_view(all).substr(4)));
    return all;
}

}  // namespace rainshot
