#include "media/png_file.h"

#include <algorithm>
#include <cstring>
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

/// The bytes of one pixel, and whatever follows them. Each pixel waits for the one to its left, so
/// no wider vector would help.
constexpr size_t lanes = 8;
using Bytes [[gnu::vector_size(lanes)]] = uint8_t;
using Pixel [[gnu::vector_size(2 * lanes)]] = int16_t;

Pixel pixel_at(const uint8_t* place) {
    Bytes bytes;
    std::memcpy(&bytes, place, lanes);
    return __builtin_convertvector(bytes, Pixel);
}

/// Whichever neighbour is nearest to left + above - corner, with ties going in that order.
Pixel paeth(Pixel left, Pixel above, Pixel corner) {
    const Pixel threshold = 3 * corner - above - left;
    const Pixel low = left < above ? left : above;
    const Pixel high = left < above ? above : left;
    const Pixel low_or_corner = threshold < high ? corner : low;
    return low < threshold ? low_or_corner : high;
}

/// Each byte is stored less a prediction from those at its place in the pixels already decoded.
/// All three rows are padded by `lanes`.
void unfilter(int filter, const uint8_t* stored, const uint8_t* above, uint8_t* row, size_t size,
              size_t pixel_bytes) {
    const auto add = [&](auto predict) {
        Pixel left{};
        Pixel corner{};
        for (size_t i = 0; i < size; i += pixel_bytes) {
            const Pixel up = pixel_at(above + i);
            left = (pixel_at(stored + i) + predict(left, up, corner)) & 0xff;
            corner = up;
            const auto bytes = __builtin_convertvector(left, Bytes);
            std::memcpy(row + i, &bytes, lanes);
        }
    };
    switch (filter) {
        case 0:
            std::copy_n(stored, size, row);
            break;
        case 1:
            add([](Pixel left, Pixel /*up*/, Pixel /*corner*/) { return left; });
            break;
        case 2:
            std::transform(stored, stored + size, above, row, std::plus());
            break;
        case 3:
            add([](Pixel left, Pixel up, Pixel /*corner*/) { return (left + up) >> 1; });
            break;
        case 4:
            add([](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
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
    const auto rows = std::make_unique_for_overwrite<uint8_t[]>(total + lanes);
    std::fill_n(&rows[total], lanes, 0);
    if (std::cmp_not_equal(inflate_into({rows.get(), total}, compressed_rows_), total))
        throw Error("the picture is damaged (its rows do not decompress)");

    std::vector<uint8_t> row(size + lanes);
    std::vector<uint8_t> above(size + lanes);
    std::vector<uint16_t> words(layout.type == SampleType::uint16 ? size / 2 : 0);
    for (int y = 0; y < layout.height; ++y) {
        const uint8_t* stored = &rows[y * (1 + size)];
        unfilter(stored[0], stored + 1, above.data(), row.data(), size, layout.pixel_bytes());
        for (size_t i = 0; i < words.size(); ++i) words[i] = 256 * row[2 * i] + row[2 * i + 1];
        take(y, words.empty() ? static_cast<const void*>(row.data()) : words.data());
        row.swap(above);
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
