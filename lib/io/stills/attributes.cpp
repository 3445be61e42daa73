#include "io/stills/attributes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/core/text.h"

namespace rainshot {
namespace {

using OIIO::TypeDesc;

constexpr const char* timecode_attribute = "smpte:TimeCode";
constexpr const char* reel_attribute = "reelName";

/// These describe the stored pixels, and would be untrue of a file made from them. A phone's
/// position is left out too, since few who share a render mean to share that.
bool stays_behind(const std::string& name) {
    static constexpr auto names = std::to_array<std::string_view>({"acesImageContainerFlag",
                                                                   "adoptedNeutral",
                                                                   "chromaticities",
                                                                   "chunkCount",
                                                                   "compression",
                                                                   "dwaCompressionLevel",
                                                                   "Exif:ColorSpace",
                                                                   "Exif:ImageHistory",
                                                                   "Exif:PixelXDimension",
                                                                   "Exif:PixelYDimension",
                                                                   "ICCProfile",
                                                                   "lineOrder",
                                                                   "multiView",
                                                                   "name",
                                                                   "Orientation",
                                                                   "originalDataWindow",
                                                                   "PixelAspectRatio",
                                                                   "planarconfig",
                                                                   "ResolutionUnit",
                                                                   "screenWindowCenter",
                                                                   "screenWindowWidth",
                                                                   "Software",
                                                                   "textureformat",
                                                                   "type",
                                                                   "version",
                                                                   "view",
                                                                   "wrapmodes",
                                                                   "XResolution",
                                                                   "YResolution",
                                                                   interop_attribute,
                                                                   rate_attribute,
                                                                   reel_attribute,
                                                                   timecode_attribute});
    static constexpr auto families = std::to_array<std::string_view>(
        {"oiio", "rainshot", "cryptomatte", "GPS", "GPano", "ICCProfile"});
    const std::string family = name.substr(0, name.find_first_of(":/"));
    return std::ranges::contains(names, name) || std::ranges::contains(families, family) ||
           (name.contains(':') && OIIO::is_imageio_format_name(family));
}

template <class Number>
std::vector<Number> values_in(const OIIO::ParamValue& stored) {
    const auto* first = static_cast<const Number*>(stored.data());
    return {first, first + stored.type().basevalues()};
}

std::optional<Attribute> attribute_of(const OIIO::ParamValue& stored) {
    const TypeDesc type = stored.type();
    const bool plain = type.aggregate == TypeDesc::SCALAR && !type.is_array();
    Attribute attribute{stored.name().string(), {}, plain ? "" : type.c_str()};
    if (type.basetype == TypeDesc::STRING) {
        std::vector<std::string> lines;
        for (const OIIO::ustring& line : values_in<OIIO::ustring>(stored))
            lines.push_back(line.string());
        attribute.value = fmt::to_string(fmt::join(lines, "\n"));
    } else if (type.basetype == TypeDesc::FLOAT) {
        attribute.value = values_in<float>(stored);
    } else if (type.basetype == TypeDesc::DOUBLE) {
        attribute.value = values_in<double>(stored);
    } else if (type.basetype == TypeDesc::INT) {
        attribute.value = values_in<int>(stored);
    } else if (plain && !type.is_floating_point()) {
        attribute.value = std::vector{stored.get_int()};
    } else {
        return std::nullopt;
    }
    return attribute;
}

/// OpenImageIO cannot parse all of its own spellings.
TypeDesc type_spelled(std::string_view spelling) {
    for (const TypeDesc& type :
         {OIIO::TypeRational, OIIO::TypeKeyCode, OIIO::TypeVector2i, OIIO::TypeBox2, OIIO::TypeBox3,
          OIIO::TypeBox2i, OIIO::TypeBox3i}) {
        if (spelling == type.c_str()) return type;
    }
    return {std::string(spelling)};
}

void put(const Attribute& attribute, const std::string& text, OIIO::ImageSpec& header) {
    if (attribute.type.empty()) {
        header.attribute(attribute.name, text);
        return;
    }
    std::vector<OIIO::ustring> lines;
    for (const std::string_view line : split(text, '\n')) lines.emplace_back(std::string(line));
    header.attribute(attribute.name, {TypeDesc::STRING, static_cast<int>(lines.size())},
                     lines.data());
}

template <class Number>
void put(const Attribute& attribute, const std::vector<Number>& numbers, OIIO::ImageSpec& header) {
    if (numbers.empty()) return;
    TypeDesc type = type_spelled(attribute.type);
    const TypeDesc::BASETYPE base = OIIO::BaseTypeFromC<Number>::value;
    if (type.basetype != base || type.basevalues() != numbers.size())
        type = TypeDesc(base, numbers.size() == 1 ? 0 : static_cast<int>(numbers.size()));
    header.attribute(attribute.name, type, numbers.data());
}

// SMPTE 12M packs a timecode in decimal digits. Above 30 fps it counts pairs of frames, and a flag
// marks the second of a pair.
constexpr uint32_t drop_frame_flag = 1U << 6U;
constexpr uint32_t second_of_pair_flag = 1U << 15U;

bool counts_pairs(FrameRate rate) {
    return rate.numerator > int64_t{30} * rate.denominator;
}

std::optional<Timecode> unpacked(uint32_t word, bool pairs) {
    bool decimal = true;
    const auto field = [&](unsigned shift, uint32_t mask) {
        const uint32_t digits = word >> shift & mask;
        decimal = decimal && digits % 16 < 10;
        return static_cast<int>(digits / 16 * 10 + digits % 16);
    };
    Timecode timecode{field(24, 0x3f), field(16, 0x7f), field(8, 0x7f), field(0, 0x3f),
                      (word & drop_frame_flag) != 0};
    if (!decimal || timecode.hours > 23 || timecode.minutes > 59 || timecode.seconds > 59)
        return std::nullopt;
    if (pairs) timecode.frames = 2 * timecode.frames + ((word & second_of_pair_flag) != 0 ? 1 : 0);
    return timecode;
}

uint32_t packed(const Timecode& timecode, bool pairs) {
    const auto digits = [](uint32_t value) { return value / 10 * 16 + value % 10; };
    return digits(timecode.hours) << 24U | digits(timecode.minutes) << 16U |
           digits(timecode.seconds) << 8U | (digits(timecode.frames / (pairs ? 2 : 1)) & 0x3fU) |
           (timecode.drop_frame ? drop_frame_flag : 0) |
           (pairs && timecode.frames % 2 == 1 ? second_of_pair_flag : 0);
}

}  // namespace

PictureTags tags_in(const OIIO::ImageSpec& header, bool exr) {
    PictureTags tags;
    if (int roll_off = 0; header.getattribute(roll_off_attribute, OIIO::TypeInt, &roll_off))
        tags.roll_off = roll_off != 0;
    if (std::array<int, 2> rate{}; exr &&
                                   header.getattribute(rate_attribute, OIIO::TypeRational, &rate) &&
                                   rate[0] > 0 && rate[1] > 0) {
        tags.rate = {rate[0], rate[1]};
    }
    tags.lat_long = header.get_string_attribute("textureformat") == "LatLong Environment";
    if (written_by_ffmpeg(header) && !exr) return tags;

    Metadata& metadata = tags.metadata;
    if (std::array<uint32_t, 2> words{};
        header.getattribute(timecode_attribute, OIIO::TypeTimeCode, &words))
        metadata.timecode = unpacked(words[0], tags.rate && counts_pairs(*tags.rate));
    metadata.reel =
        header.get_string_attribute(reel_attribute, header.get_string_attribute("dpx:InputDevice"));
    for (const OIIO::ParamValue& stored : header.extra_attribs) {
        if (stays_behind(stored.name().string())) continue;
        // FFmpeg 5.1 refuses an EXR with a long attribute. One from an EXR is no worse than before.
        constexpr size_t longest = 255;
        if (!exr && (stored.datasize() > int{longest} || stored.get_string().size() > longest))
            continue;
        if (auto attribute = attribute_of(stored))
            metadata.attributes.push_back(std::move(*attribute));
    }
    return tags;
}

void record(const Metadata& metadata, FrameRate rate, OIIO::ImageSpec& header) {
    for (const Attribute& attribute : metadata.attributes) {
        if (stays_behind(attribute.name)) continue;
        std::visit([&](const auto& value) { put(attribute, value, header); }, attribute.value);
    }
    if (metadata.timecode) {
        const std::array<uint32_t, 2> words{packed(*metadata.timecode, counts_pairs(rate)), 0};
        header.attribute(timecode_attribute, OIIO::TypeTimeCode, words.data());
    }
    if (!metadata.reel.empty()) header.attribute(reel_attribute, metadata.reel);
}

}  // namespace rainshot
