#include "io/movies/movie_tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/core/error.h"
#include "io/color/standard_spaces.h"

extern "C" {
#include <libavutil/dovi_meta.h>
}

namespace rainshot {
namespace {

std::span<const uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* found = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
    if (found == nullptr) return {};
    return {found->data, found->size};
#else
    size_t size = 0;
    const uint8_t* data = av_stream_get_side_data(&stream, type, &size);
    return {data, size};
#endif
}

/// The display matrix shows a stored (x, y) at (ax + cy, bx + dy).
int orientation_of(const AVStream& video) {
    std::array<int32_t, 9> matrix{};
    const auto bytes = side_data(video, AV_PKT_DATA_DISPLAYMATRIX);
    if (bytes.size() < sizeof matrix) return 1;
    std::memcpy(matrix.data(), bytes.data(), sizeof matrix);
    const double a = matrix[0];
    const double b = matrix[1];
    const double c = matrix[3];
    const double d = matrix[4];
    const double kept = std::abs(a) + std::abs(d);
    const double swapped = std::abs(b) + std::abs(c);
    if (std::min(kept, swapped) > 0.01 * std::max(kept, swapped)) {
        throw Error("the movie is tagged with a rotation that is not a right angle");
    }
    using ByMirrors = std::array<std::array<int, 2>, 2>;  // Indexed by x mirrored, then y.
    return kept >= swapped ? ByMirrors{{{1, 4}, {2, 3}}}[a < 0 ? 1 : 0][d < 0 ? 1 : 0]
                           : ByMirrors{{{5, 6}, {8, 7}}}[b < 0 ? 1 : 0][c < 0 ? 1 : 0];
}

/// The frame's own tag, or else the container's, or else 2, which H.273 calls unspecified. ProRes
/// writes 0 for that, and some phones a reserved code.
template <class Tag>
Tag tag_of(Tag in_frame, Tag in_container, const char* (*name_of)(Tag)) {
    for (const Tag tag : {in_frame, in_container}) {
        const char* name = name_of(tag);
        if (tag != 0 && tag != 2 && name != nullptr && std::string_view(name) != "reserved")
            return tag;
    }
    return static_cast<Tag>(2);
}

const AVPixFmtDescriptor& pixel_format_of(const AVFrame& frame) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

AVColorTransferCharacteristic transfer_of(const AVStream& video, const AVFrame& frame) {
    const auto tagged = tag_of(frame.color_trc, video.codecpar->color_trc, av_color_transfer_name);
    if (tagged == AVCOL_TRC_UNSPECIFIED &&
        (pixel_format_of(frame).flags & AV_PIX_FMT_FLAG_FLOAT) != 0)
        return AVCOL_TRC_LINEAR;
    // From black to white, players show these as they show BT.709.
    const bool like_709 = tagged == AVCOL_TRC_IEC61966_2_4 || tagged == AVCOL_TRC_BT1361_ECG ||
                          tagged == AVCOL_TRC_SMPTE240M;
    return like_709 ? AVCOL_TRC_BT709 : tagged;
}

[[noreturn]] void refuse_dolby_vision() {
    throw Error("cannot convert from Dolby Vision without an HLG or PQ base layer");
}

/// A stream that has lost its container's record still describes profile 5 in every frame.
void check_dolby_vision(const AVFrame& frame) {
    const AVFrameSideData* found = av_frame_get_side_data(&frame, AV_FRAME_DATA_DOVI_METADATA);
    if (found == nullptr) return;
    const AVDOVIRpuDataHeader& header =
        *av_dovi_get_header(reinterpret_cast<const AVDOVIMetadata*>(found->data));
    if (header.vdr_rpu_profile == 0 && header.bl_video_full_range_flag != 0) refuse_dolby_vision();
}

/// An untagged movie gets the matrix that players assume for its size.
AVColorSpace matrix_of(const AVStream& video, const AVFrame& frame) {
    const AVColorSpace tagged =
        tag_of(frame.colorspace, video.codecpar->color_space, av_color_space_name);
    if (tagged != AVCOL_SPC_UNSPECIFIED) return tagged;
    return frame.width >= 1280 || frame.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

}  // namespace

void check_dolby_vision(const AVStream& video) {
    const auto record = side_data(video, AV_PKT_DATA_DOVI_CONF);
    const uint32_t tag = video.codecpar->codec_tag;
    constexpr size_t base_layer =
        offsetof(AVDOVIDecoderConfigurationRecord, dv_bl_signal_compatibility_id);
    if (record.size() > base_layer
            ? record[base_layer] == 0
            : tag == MKTAG('d', 'v', 'h', '1') || tag == MKTAG('d', 'v', 'h', 'e')) {
        refuse_dolby_vision();
    }
}

Presentation presentation_of(const AVStream& video) {
    const AVRational aspect = video.sample_aspect_ratio.num > 0
                                  ? video.sample_aspect_ratio
                                  : video.codecpar->sample_aspect_ratio;
    return {.orientation = orientation_of(video),
            .pixel_aspect = aspect.num > 0 ? av_q2d(aspect) : 1};
}

ColourTags colour_tags_of(const AVStream& video, const AVFrame& frame) {
    check_dolby_vision(frame);
    // Digital cinema's XYZ is converted to sRGB with the pixels.
    if (std::string_view(pixel_format_of(frame).name).starts_with("xyz"))
        return {{}, AVCOL_PRI_BT709, AVCOL_TRC_IEC61966_2_1};
    const auto* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE);
    const std::span<const uint8_t> icc = own != nullptr
                                             ? std::span<const uint8_t>(own->data, own->size)
                                             : side_data(video, AV_PKT_DATA_ICC_PROFILE);
    return {{icc.begin(), icc.end()},
            tag_of(frame.color_primaries, video.codecpar->color_primaries, av_color_primaries_name),
            transfer_of(video, frame)};
}

ColourSpace colour_space_of(const ColourTags& tags) {
    return tags.icc.empty() ? colour_space_of_codes(tags.primaries, tags.transfer)
                            : colour_space_of_profile(tags.icc);
}

PixelCoding coding_of(const AVStream& video, const AVFrame& frame) {
    const AVPixFmtDescriptor& format = pixel_format_of(frame);
    const std::string_view name = format.name;
    if ((format.flags & AV_PIX_FMT_FLAG_PAL) != 0 || name.starts_with("xyz"))
        return {.full_range = true};
    const AVColorRange range = frame.color_range != AVCOL_RANGE_UNSPECIFIED
                                   ? frame.color_range
                                   : video.codecpar->color_range;
    if ((format.flags & AV_PIX_FMT_FLAG_RGB) != 0) {
        return {.full_range = range != AVCOL_RANGE_MPEG,
                .premultiplied = video.codecpar->codec_id == AV_CODEC_ID_EXR};
    }
    if (format.nb_components < 3)
        return {.matrix = AVCOL_SPC_BT709, .full_range = range != AVCOL_RANGE_MPEG};
    return {.matrix = matrix_of(video, frame),
            .full_range = range == AVCOL_RANGE_JPEG || name.starts_with("yuvj")};
}

}  // namespace rainshot
