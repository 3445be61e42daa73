#include "io/stills/jpeg_bytes.h"

#include <cmath>
#include <string_view>

#include "base/core/text.h"
#include "io/files/big_endian.h"

namespace rainshot {
namespace {

using namespace std::string_view_literals;

constexpr size_t max_file_megabytes = 1024;
constexpr size_t marker_bytes = 2;
constexpr size_t marker_and_length_bytes = 4;

/// Looks for the entry InteroperabilityIndex = "R03", in either byte order.
bool declares_adobe_rgb(std::string_view segment) {
    const auto holds = [&](std::string_view entry) {
        return segment.find(entry) != std::string_view::npos;
    };
    return segment.starts_with("\xFF\xE1") &&
           (holds("\1\0\2\0\4\0\0\0R03\0"sv) || holds("\0\1\0\2\0\0\0\4R03\0"sv));
}

}  // namespace

JpegBytes::JpegBytes(const std::filesystem::path& file) {
    const std::string stored = read_file(file, max_file_megabytes);
    std::string_view rest = stored;
    const auto byte = [&](size_t index) -> size_t { return static_cast<uint8_t>(rest[index]); };
    const auto keep = [&](size_t count) {
        const std::string_view kept = rest.substr(0, count);
        bytes_ += kept;
        rest.remove_prefix(kept.size());
        return kept;
    };

    keep(marker_bytes);
    constexpr std::string_view start_of_scan = "\xFF\xDA";
    while (rest.size() >= marker_and_length_bytes && !rest.starts_with(start_of_scan)) {
        if (byte(0) != 0xFF || byte(1) == 0 || byte(1) == 0xFF) {
            rest.remove_prefix(1);
        } else if (declares_adobe_rgb(keep(marker_bytes + from_big_endian(rest.substr(2, 2))))) {
            adobe_rgb_ = true;
        }
    }
    keep(rest.size());
}

std::optional<ColourSpace> JpegBytes::exif_space() const {
    if (!adobe_rgb_) return std::nullopt;
    return colour_space_of([](float value) { return std::pow(value, 563.0F / 256); },
                           {{0.64F, 0.33F, 0.21F, 0.71F, 0.15F, 0.06F, 0.3127F, 0.329F}});
}

}  // namespace rainshot
