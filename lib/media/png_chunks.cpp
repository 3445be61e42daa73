#include "media/png_chunks.h"

#include <fstream>

#include "core/error.h"
#include "media/standard_spaces.h"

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

PngChunks::PngChunks(const std::filesystem::path& file) {
    constexpr int signature_bytes = 8;
    constexpr int checksum_bytes = 4;
    constexpr int largest_kept = 32;
    std::ifstream stream(file, std::ios::binary);
    std::string length_and_type(8, '\0');
    stream.seekg(signature_bytes);
    while (stream.read(length_and_type.data(), std::ssize(length_and_type))) {
        const std::string type = length_and_type.substr(4);
        if (type == "IEND") return;
        const std::streamoff length = word_at(length_and_type, 0);
        std::string& kept = chunks_[type] = std::string(length <= largest_kept ? length : 0, '\0');
        stream.read(kept.data(), std::ssize(kept));
        stream.seekg(length - std::ssize(kept) + checksum_bytes, std::ios::cur);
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
