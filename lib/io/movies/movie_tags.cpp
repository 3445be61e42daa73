#include "io/movies/movie_tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/core/error.h"
#include "io/color/standard_spaces.h"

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

/// The frame's own tag, or else the container's. H.273 spells "unspecified" 2, and ProRes also 0.
template <class Tag>
Tag tag_of(Tag in_frame, Tag in_container) {
    return in_frame == 0 || in_frame == 2 ? in_container : in_frame;
}

/// An untagged movie gets the matrix that players assume for its size.
AVColorSpace matrix_of(const AVStream& video, const AVFrame& frame) {
    const AVColorSpace tagged = tag_of(frame.colorspace, video.codecpar->color_space);
    if (tagged != AVCOL_SPC_RGB && tagged != AVCOL_SPC_UNSPECIFIED) return tagged;
    return frame.width >= 1280 || frame.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

}  // namespace

Presentation presentation_of(const AVStream& video) {
    const AVRational aspect = video.sample_aspect_ratio.num > 0
                                  ? video.sample_aspect_ratio
                                  : video.codecpar->sample_aspect_ratio;
    return {.orientation = orientation_of(video),
            .pixel_aspect = aspect.num > 0 ? av_q2d(aspect) : 1};
}

ColourTags colour_tags_of(const AVStream& video, const AVFrame& frame) {
    const auto* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE);
    const std::span<const uint8_t> icc = own != nullptr
                                             ? std::span<const uint8_t>(own->data, own->size)
                                             : side_data(video, AV_PKT_DATA_ICC_PROFILE);
    return {{icc.begin(), icc.end()},
            tag_of(frame.color_primaries, video.codecpar->color_primaries),
            tag_of(frame.color_trc, video.codecpar->color_trc)};
}

ColourSpace colour_space_of(const ColourTags& tags) {
    return tags.icc.empty() ? colour_space_of_codes(tags.primaries, tags.transfer)
                            : colour_space_of_profile(tags.icc);
}

PixelCoding coding_of(const AVStream& video, const AVFrame& frame) {
    const AVPixFmtDescriptor& format =
        *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const std::string_view name = format.name;
    constexpr auto unreadable = AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BAYER |
                                AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BITSTREAM;
    if ((format.flags & unreadable) != 0 || name.starts_with("xyz")) {
        throw Error(fmt::format("cannot convert from the pixel format {}", name));
    }
    const AVColorRange range = frame.color_range != AVCOL_RANGE_UNSPECIFIED
                                   ? frame.color_range
                                   : video.codecpar->color_range;
    if ((format.flags & AV_PIX_FMT_FLAG_RGB) != 0) return {.full_range = true};
    if (format.nb_components < 3)
        return {.matrix = AVCOL_SPC_BT709, .full_range = range != AVCOL_RANGE_MPEG};
    return {.matrix = matrix_of(video, frame),
            .full_range = range == AVCOL_RANGE_JPEG || name.starts_with("yuvj")};
}

}  // namespace rainshot
