#include "media/png_file.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "media/big_endian.h"
#include "media/deflate.h"
#include "media/png_chunk.h"
#include "media/standard_spaces.h"

namespace rainshot {
namespace {

float fraction_at(std::string_view bytes, size_t index) {
    return static_cast<float>(from_big_endian(bytes.substr(4 * index, 4))) / 100'000;
}

/// Whichever neighbour is nearest to left + above - corner, with ties going in that order.
int paeth(int left, int above, int corner) {
    const int threshold = 3 * corner - left - above;
    const int low = std::min(left, above);
    const int high = std::max(left, above);
    const int low_or_corner = high <= threshold ? low : corner;
    return threshold <= low ? high : low_or_corner;
}

/// Each byte is stored less a prediction from those at its place in the pixels already decoded.
void unfilter(int filter, uint8_t* row, const uint8_t* above, size_t size, size_t pixel) {
    const auto add = [&](auto predict) {
        for (size_t i = 0; i < pixel; ++i) row[i] += predict(0, above[i], 0);
        for (size_t i = pixel; i < size; ++i)
            row[i] += predict(row[i - pixel], above[i], above[i - pixel]);
    };
    switch (filter) {
        case 0:
            break;
        case 1:
            add([](int left, int /*up*/, int /*corner*/) { return left; });
            break;
        case 2:
            add([](int /*left*/, int up, int /*corner*/) { return up; });
            break;
        case 3:
            add([](int left, int up, int /*corner*/) { return (left + up) / 2; });
            break;
        case 4:
            add([](int left, int up, int corner) { return paeth(left, up, corner); });
            break;
        default:
            throw Error("the picture is damaged (a row has an unknown filter)");
    }
}

}  // namespace

PngFile::PngFile(const std::filesystem::path& file) {
    constexpr size_t max_file_megabytes = 2048;
    constexpr size_t largest_kept = 32;
    const std::string bytes = read_file(file, max_file_megabytes);
    compressed_rows_.reserve(bytes.size());
    std::string_view rest = bytes;
    rest.remove_prefix(std::min(png_signature.size(), rest.size()));
    while (true) {
        const auto [type, data] = PngChunk::take_from(rest);
        if (type == "IEND") return;
        if (type == "IDAT") compressed_rows_ += data;
        chunks_[std::string(type)] = data.size() <= largest_kept ? data : "";
    }
}

bool PngFile::is_plain() const {
    const std::string* header = find("IHDR", 13);
    if (header == nullptr || chunks_.contains("tRNS")) return false;
    const int bits = static_cast<uint8_t>((*header)[8]);
    const bool palette = (*header)[9] == 3;
    const bool interlaced = (*header)[12] != 0;
    return bits >= 8 && !palette && !interlaced;
}

void PngFile::read_rows(const PictureLayout& layout, const TakeRow& take) const {
    const size_t size = layout.row_bytes();
    const size_t total = (1 + size) * layout.height;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would be filled twice.
    const auto rows = std::make_unique_for_overwrite<uint8_t[]>(total);
    if (std::cmp_not_equal(inflate_into({rows.get(), total}, compressed_rows_), total))
        throw Error("the picture is damaged (its rows do not decompress)");

    const std::vector<uint8_t> blank(size);
    std::vector<uint16_t> words(layout.type == SampleType::uint16 ? size / 2 : 0);
    const uint8_t* above = blank.data();
    for (int y = 0; y < layout.height; ++y) {
        uint8_t* row = &rows[y * (1 + size) + 1];
        unfilter(row[-1], row, above, size, layout.pixel_bytes());
        for (size_t i = 0; i < words.size(); ++i) words[i] = 256 * row[2 * i] + row[2 * i + 1];
        take(y, words.empty() ? static_cast<const void*>(row) : words.data());
        above = row;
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
