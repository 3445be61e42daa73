#include "media/png_chunks.h"

#include <string_view>

#include "core/error.h"
#include "core/text.h"
#include "media/standard_spaces.h"

extern "C" {
#include <libavutil/crc.h>
}

namespace rainshot {
namespace {

uint32_t word_at(std::string_view bytes, size_t index) {
    uint32_t word = 0;
    for (const char byte : bytes.substr(4 * index, 4))
        word = 256 * word + static_cast<uint8_t>(byte);
    return word;
}

float fraction_at(std::string_view bytes, size_t index) {
    return static_cast<float>(word_at(bytes, index)) / 100'000;
}

}  // namespace

uint32_t png_checksum(std::string_view bytes) {
    return ~av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), ~0U,
                   reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

PngChunks::PngChunks(const std::filesystem::path& file) {
    constexpr size_t max_file_megabytes = 2048;
    constexpr size_t signature_bytes = 8;
    constexpr size_t length_type_and_checksum_bytes = 12;
    constexpr size_t largest_kept = 32;
    const std::string bytes = read_file(file, max_file_megabytes);
    for (size_t at = signature_bytes; at + length_type_and_checksum_bytes <= bytes.size();) {
        const std::string_view chunk = std::string_view(bytes).substr(at);
        const size_t length = word_at(chunk, 0);
        const std::string type(chunk.substr(4, 4));
        if (type == "IEND") return;
        at += length + length_type_and_checksum_bytes;
        if (at > bytes.size()) break;
        if (png_checksum(chunk.substr(4, 4 + length)) != word_at(chunk.substr(8 + length), 0))
            throw Error("the picture is damaged (a checksum is wrong)");
        chunks_[type] = chunk.substr(8, length <= largest_kept ? length : 0);
    }
    throw Error("the picture is cut short");
}

const std::string* PngChunks::find(const std::string& type, size_t size) const {
    const auto chunk = chunks_.find(type);
    return chunk != chunks_.end() && chunk->second.size() == size ? &chunk->second : nullptr;
}

std::optional<ColourSpace> PngChunks::coded_space() const {
    const std::string* codes = find("cICP", 4);
    if (codes == nullptr) return std::nullopt;
    if (codes->back() == 0)
        throw Error("cannot use a PNG of limited range; convert it to full range");
    return colour_space_of_codes(static_cast<uint8_t>((*codes)[0]),
                                 static_cast<uint8_t>((*codes)[1]));
}

ColourSpace PngChunks::described_space() const {
    if (chunks_.contains("sRGB")) return {};
    ColourSpace::Decode curve = srgb_decode;
    if (const std::string* gamma = find("gAMA", 4); gamma != nullptr && word_at(*gamma, 0) > 0) {
        curve = curve_of_gamma(1 / fraction_at(*gamma, 0));
    }
    std::optional<Chromaticities> xy;
    if (const std::string* white_first = find("cHRM", 32)) {
        xy.emplace();
        for (size_t i = 0; i < xy->size(); ++i)
            (*xy)[i] = fraction_at(*white_first, (i + 2) % xy->size());
    }
    return colour_space_of(curve, xy);
}

}  // namespace rainshot
