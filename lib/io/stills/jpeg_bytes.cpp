#include "io/stills/jpeg_bytes.h"

#include <cmath>
#include <string_view>
#include <utility>

#include "base/core/text.h"
#include "io/color/standard_spaces.h"
#include "io/files/big_endian.h"

namespace rainshot {
namespace {

using namespace std::string_view_literals;

constexpr size_t max_jpeg_megabytes = 1024;
constexpr size_t marker_bytes = 2;
constexpr size_t marker_and_length_bytes = 4;

/// Looks for the entry InteroperabilityIndex = "R03", in either byte order.
bool declares_adobe_rgb(std::string_view segment) {
    const auto holds = [&](std::string_view entry) { return segment.contains(entry); };
    return segment.starts_with("\xFF\xE1") &&
           (holds("\1\0\2\0\4\0\0\0R03\0"sv) || holds("\0\1\0\2\0\0\0\4R03\0"sv));
}

constexpr std::string_view start_of_scan = "\xFF\xDA";

/// Whether the scans that begin in `rest` hold every coefficient to its last bit.
bool has_every_scan(std::string_view rest, size_t components) {
    constexpr int block_coefficients = 64;
    int64_t finished = 0;
    for (size_t at = rest.find(start_of_scan); at != std::string_view::npos;
         at = rest.find(start_of_scan)) {
        rest.remove_prefix(at + marker_bytes);
        const std::string_view header = rest.substr(0, from_big_endian(rest.substr(0, 2)));
        if (header.size() < 6) continue;
        const auto byte = [&](size_t index) -> int64_t {
            return static_cast<uint8_t>(header[index]);
        };
        const size_t last = header.size() - 1;
        if (byte(last) % 16 == 0) finished += byte(2) * (byte(last - 1) - byte(last - 2) + 1);
    }
    return std::cmp_greater_equal(finished, components * block_coefficients);
}

}  // namespace

JpegBytes::JpegBytes(const std::filesystem::path& file) {
    const std::string stored = read_file(file, max_jpeg_megabytes);
    std::string_view rest = stored;
    const auto byte = [&](size_t index) -> size_t { return static_cast<uint8_t>(rest[index]); };
    const auto keep = [&](size_t count) {
        const std::string_view kept = rest.substr(0, count);
        bytes_ += kept;
        rest.remove_prefix(kept.size());
        return kept;
    };

    keep(marker_bytes);
    size_t components = 0;
    while (rest.size() >= marker_and_length_bytes && !rest.starts_with(start_of_scan)) {
        if (byte(0) != 0xFF || byte(1) == 0 || byte(1) == 0xFF) {
            rest.remove_prefix(1);
            continue;
        }
        const bool frame_header = byte(1) >= 0xC0 && byte(1) <= 0xC2;
        if (constexpr size_t count_at = 9; frame_header && rest.size() > count_at)
            components = byte(count_at);
        if (declares_adobe_rgb(keep(marker_bytes + from_big_endian(rest.substr(2, 2)))))
            adobe_rgb_ = true;
    }
    // libjpeg still complains if this end marker comes inside a scan.
    constexpr std::string_view end_of_image = "\xFF\xD9";
    const std::string_view scans = keep(rest.size());
    if (!scans.ends_with(end_of_image) && components > 0 && has_every_scan(scans, components))
        bytes_ += end_of_image;
}

std::optional<ColourSpace> JpegBytes::exif_space() const {
    if (!adobe_rgb_) return std::nullopt;
    return colour_space_of([](float value) { return std::pow(value, 563.0F / 256); },
                           gamut_named("linear_adobe_rgb")->xy);
}

}  // namespace rainshot
