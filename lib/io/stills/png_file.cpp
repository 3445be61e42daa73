#include "io/stills/png_file.h"

#include <algorithm>
#include <string_view>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/color/standard_spaces.h"
#include "io/files/big_endian.h"
#include "io/files/png_chunk.h"

namespace rainshot {
namespace {

float fraction_at(std::string_view bytes, size_t index) {
    return static_cast<float>(from_big_endian(bytes.substr(4 * index, 4))) / 100'000;
}

}  // namespace

PngFile::PngFile(const std::filesystem::path& file) {
    constexpr size_t max_file_megabytes = 2048;
    constexpr size_t largest_kept = 32;
    const std::string bytes = read_file(file, max_file_megabytes);
    std::string_view rest = bytes;
    rest.remove_prefix(std::min(png_signature.size(), rest.size()));
    while (true) {
        const auto [type, data] = PngChunk::take_from(rest);
        if (type == "IEND") return;
        if (type == "eXIf") exif_ = data;
        chunks_[std::string(type)] = data.size() <= largest_kept ? data : "";
    }
}

const std::string* PngFile::find(const std::string& type, size_t size) const {
    const auto chunk = chunks_.find(type);
    return chunk != chunks_.end() && chunk->second.size() == size ? &chunk->second : nullptr;
}

std::optional<ColourSpace> PngFile::coded_space() const {
    const std::string* codes = find("cICP", 4);
    if (codes == nullptr) return std::nullopt;
    if (codes->back() == 0)
        throw Error("cannot use a PNG of limited range; convert it to full range");
    return colour_space_of_codes(static_cast<uint8_t>((*codes)[0]),
                                 static_cast<uint8_t>((*codes)[1]));
}

ColourSpace PngFile::described_space() const {
    if (chunks_.contains("sRGB")) return {};
    ColourSpace::Decode curve = srgb_decode;
    if (const std::string* gamma = find("gAMA", 4);
        gamma != nullptr && from_big_endian(*gamma) > 0) {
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
