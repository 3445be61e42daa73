#include "io/stills/container_tags.h"

#include <OpenImageIO/tiffutils.h>
#include <webp/demux.h>

#include <array>
#include <memory>

#include "base/core/text.h"
#include "io/stills/heif_file.h"

namespace rainshot {
namespace {

void add_profile(std::string_view icc, OIIO::ImageSpec& header) {
    if (icc.empty()) return;
    const OIIO::TypeDesc bytes(OIIO::TypeDesc::UINT8, static_cast<int>(icc.size()));
    header.attribute("ICCProfile", bytes, icc.data());
}

}  // namespace

void add_exif(std::string_view exif, OIIO::ImageSpec& header) {
    // Some writers keep the label that the block has in a JPEG.
    constexpr std::string_view label("Exif\0\0", 6);
    constexpr size_t tiff_header_bytes = 8;
    if (exif.starts_with(label)) exif.remove_prefix(label.size());
    if (exif.size() > tiff_header_bytes)
        OIIO::decode_exif(OIIO::string_view(exif.data(), exif.size()), header);
}

void add_webp_tags(const std::filesystem::path& file, OIIO::ImageSpec& header) {
    constexpr size_t max_file_megabytes = 2048;
    const std::string bytes = read_file(file, max_file_megabytes);
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const Owned<WebPDemuxer> demuxer(WebPDemux(&data), WebPDemuxDelete);
    const auto chunk = [&](const char* name) -> std::string_view {
        WebPChunkIterator found{};
        if (WebPDemuxGetChunk(demuxer.get(), name, 1, &found) == 0) return {};
        const WebPData contents = found.chunk;
        WebPDemuxReleaseChunkIterator(&found);
        return {reinterpret_cast<const char*>(contents.bytes), contents.size};
    };
    add_profile(chunk("ICCP"), header);
    add_exif(chunk("EXIF"), header);
}

void add_heif_tags(const std::filesystem::path& file, OIIO::ImageSpec& header) {
    // libheif has turned the picture already, as its container asks. EXIF only repeats that.
    header.erase_attribute("Orientation");

    const auto picture = primary_picture_of(file);
    const heif_image_handle* primary = picture.get();
    if (std::string icc(heif_image_handle_get_raw_color_profile_size(primary), '\0');
        !icc.empty()) {
        check(heif_image_handle_get_raw_color_profile(primary, icc.data()));
        add_profile(icc, header);
    }
    heif_color_profile_nclx* tags = nullptr;
    if (heif_image_handle_get_nclx_color_profile(primary, &tags).code == heif_error_Ok) {
        const Owned<heif_color_profile_nclx> owner(tags, heif_nclx_color_profile_free);
        const std::array<int, 2> codes{tags->color_primaries, tags->transfer_characteristics};
        header.attribute(codes_attribute, codes_type, codes.data());
    }
}

}  // namespace rainshot
