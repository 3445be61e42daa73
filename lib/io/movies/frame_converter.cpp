#include "io/movies/frame_converter.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <zimg.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "base/core/error.h"

extern "C" {
#include <libswscale/swscale.h>
}

namespace rainshot {
namespace {

/// zimg needs rows that start on a multiple of this many bytes.
constexpr int alignment = 32;

using Graph = std::unique_ptr<zimg_filter_graph, decltype(&zimg_filter_graph_free)>;

/// Zeroed memory that zimg can use.
class AlignedBytes {
public:
    explicit AlignedBytes(size_t size) : blocks_(size / alignment + 1) {}
    uint8_t* data() { return reinterpret_cast<uint8_t*>(blocks_.data()); }

private:
    struct alignas(alignment) Block {
        std::array<std::byte, alignment> bytes;
    };
    std::vector<Block> blocks_;
};

int rounded_up(int value, int step) {
    return (value + step - 1) / step * step;
}

/// A frame as zimg takes it: an aligned plane for each component, in whole chroma samples. The
/// frame's own planes serve if they are like that already.
class PlanarFrame {
public:
    PlanarFrame(const AVFrame& frame, const PixelCoding& coding)
        : frame_(frame), layout_(*av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format))) {
        zimg_image_format_default(&format_, ZIMG_API_VERSION);
        format_.width = rounded_up(frame.width, 1 << layout_.log2_chroma_w);
        format_.height = rounded_up(frame.height, 1 << layout_.log2_chroma_h);
        format_.subsample_w = layout_.log2_chroma_w;
        format_.subsample_h = layout_.log2_chroma_h;
        format_.color_family = coding.matrix == AVCOL_SPC_RGB ? ZIMG_COLOR_RGB : ZIMG_COLOR_YUV;
        if (layout_.nb_components < 3) format_.color_family = ZIMG_COLOR_GREY;
        // Both libraries number the matrices as H.273 does.
        format_.matrix_coefficients = static_cast<zimg_matrix_coefficients_e>(coding.matrix);
        format_.pixel_range = coding.full_range ? ZIMG_RANGE_FULL : ZIMG_RANGE_LIMITED;
        if (frame.chroma_location != AVCHROMA_LOC_UNSPECIFIED) {
            format_.chroma_location =
                static_cast<zimg_chroma_location_e>(frame.chroma_location - 1);
        }
        // Alpha is straight, but zimg copies it and leaves the colours alone only under this name.
        if (has_alpha()) format_.alpha = ZIMG_ALPHA_PREMULTIPLIED;

        const bool usable = is_usable_in_place();
        format_.depth = layout_.comp[0].depth < 8 ? 16 : layout_.comp[0].depth;
        format_.pixel_type = usable && format_.depth == 8 ? ZIMG_PIXEL_BYTE : ZIMG_PIXEL_WORD;
        for (int c = 0; c < layout_.nb_components; ++c) {
            const int plane = layout_.comp[c].plane;
            const bool alpha = has_alpha() && c == layout_.nb_components - 1;
            planes_[alpha ? 3 : c] =
                usable ? Rows{frame.data[plane], frame.linesize[plane]} : unpacked(c);
        }
    }

    const zimg_image_format& format() const { return format_; }
    bool has_alpha() const { return (layout_.flags & AV_PIX_FMT_FLAG_ALPHA) != 0; }

    /// The rows from `top` down, which must be the first row of a chroma sample.
    zimg_image_buffer_const rows_from(int top) const {
        zimg_image_buffer_const buffer{ZIMG_API_VERSION};
        for (int c = 0; c < 4; ++c) {
            const auto [first, stride] = planes_[c];
            if (first == nullptr) continue;
            buffer.plane[c] = {first + top / rows_per_sample(c) * stride, stride, ZIMG_BUFFER_MAX};
        }
        return buffer;
    }

private:
    struct Rows {
        const uint8_t* first = nullptr;
        ptrdiff_t stride = 0;
    };

    int columns_per_sample(int c) const { return c == 1 || c == 2 ? 1 << format_.subsample_w : 1; }
    int rows_per_sample(int c) const { return c == 1 || c == 2 ? 1 << format_.subsample_h : 1; }

    bool is_usable_in_place() const {
        const auto is_plain = [&](const AVComponentDescriptor& component) {
            return component.step == (component.depth + 7) / 8 && component.shift == 0 &&
                   component.depth >= 8 && frame_.linesize[component.plane] % alignment == 0 &&
                   reinterpret_cast<uintptr_t>(frame_.data[component.plane]) % alignment == 0;
        };
        return std::cmp_equal(format_.width, frame_.width) &&
               std::cmp_equal(format_.height, frame_.height) &&
               (layout_.flags & AV_PIX_FMT_FLAG_BE) == 0 &&
               std::ranges::all_of(std::span(layout_.comp, layout_.nb_components), is_plain);
    }

    /// Copies component `c` into 16-bit words. An odd size is padded with zeros, which are dropped.
    Rows unpacked(int c) {
        const int width = (frame_.width - 1) / columns_per_sample(c) + 1;
        const int height = (frame_.height - 1) / rows_per_sample(c) + 1;
        const ptrdiff_t stride = rounded_up(2 * static_cast<int>(format_.width), alignment);
        uint8_t* bytes = copies_.emplace_back(stride * format_.height).data();
        std::array<const uint8_t*, 4> data{};
        std::copy_n(frame_.data, data.size(), data.begin());
        // Formats such as RGB565 mix depths, which zimg does not.
        const double gain = (std::exp2(format_.depth) - 1) / (std::exp2(layout_.comp[c].depth) - 1);
        tbb::parallel_for(0, height, [&](int y) {
            const std::span row(reinterpret_cast<uint16_t*>(bytes + y * stride), width);
            av_read_image_line(row.data(), data.data(), frame_.linesize, &layout_, 0, y, c, width,
                               0);
            if (gain == 1) return;
            for (uint16_t& code : row) code = std::lround(code * gain);
        });
        return {bytes, stride};
    }

    const AVFrame& frame_;
    const AVPixFmtDescriptor& layout_;
    zimg_image_format format_{};
    std::array<Rows, 4> planes_;  ///< In zimg's order, in which alpha is always the fourth.
    std::vector<AlignedBytes> copies_;
};

/// Converts `height` rows of `source` to full-range 16-bit R'G'B', with bilinear chroma.
Graph graph_to_rgb(zimg_image_format source, int height) {
    source.height = height;
    zimg_image_format rgb = source;
    rgb.color_family = ZIMG_COLOR_RGB;
    rgb.matrix_coefficients = ZIMG_MATRIX_RGB;
    rgb.subsample_w = rgb.subsample_h = 0;
    rgb.pixel_type = ZIMG_PIXEL_WORD;
    rgb.depth = 16;
    rgb.pixel_range = ZIMG_RANGE_FULL;
    // By default zimg stops at AVX2, so machines with and without AVX-512 compute the same bits.
    zimg_graph_builder_params options;
    zimg_graph_builder_params_default(&options, ZIMG_API_VERSION);
    options.resample_filter_uv = ZIMG_RESIZE_BILINEAR;
    Graph graph(zimg_filter_graph_build(&source, &rgb, &options), zimg_filter_graph_free);
    if (graph) return graph;
    const char* name = av_color_space_name(static_cast<AVColorSpace>(source.matrix_coefficients));
    throw Error(fmt::format("cannot convert from the colour matrix {}",
                            name != nullptr ? name : std::to_string(source.matrix_coefficients)));
}

/// Runs `graph` on the rows from `top`. `take(y, c, codes, left, right)` receives each row of each
/// channel while it is still in the CPU cache.
template <class Take>
void convert_band(const Graph& graph, const PlanarFrame& source, int top, int height, Take take) {
    size_t scratch_size = 0;
    unsigned buffered_rows = 0;
    zimg_filter_graph_get_tmp_size(graph.get(), &scratch_size);
    zimg_filter_graph_get_output_buffering(graph.get(), &buffered_rows);
    const unsigned mask = zimg_select_buffer_mask(buffered_rows);
    const ptrdiff_t ring_rows = std::min<unsigned>(mask, height - 1) + 1;
    const ptrdiff_t stride = rounded_up(2 * static_cast<int>(source.format().width), alignment);
    AlignedBytes scratch(scratch_size);
    AlignedBytes ring(4 * ring_rows * stride);
    const int channels = source.has_alpha() ? 4 : 3;
    zimg_image_buffer rgba{ZIMG_API_VERSION};
    for (int c = 0; c < channels; ++c)
        rgba.plane[c] = {ring.data() + c * ring_rows * stride, stride, mask};

    auto take_row = [&](unsigned y, unsigned left, unsigned right) {
        for (int c = 0; c < channels; ++c) {
            const auto* row = ring.data() + (c * ring_rows + (y & mask)) * stride;
            take(top + static_cast<int>(y), c, reinterpret_cast<const uint16_t*>(row),
                 static_cast<int>(left), static_cast<int>(right));
        }
    };
    const auto call = [](void* callback, unsigned y, unsigned left, unsigned right) {
        (*static_cast<decltype(take_row)*>(callback))(y, left, right);
        return 0;
    };
    const zimg_image_buffer_const rows = source.rows_from(top);
    if (zimg_filter_graph_process(graph.get(), &rows, &rgba, scratch.data(), nullptr, nullptr, call,
                                  &take_row) != ZIMG_ERROR_SUCCESS) {
        throw Error("cannot convert the frame to RGB");
    }
}

/// The plain format for pixels that are not one code for each component, such as a palette's.
std::optional<AVPixelFormat> plain_format_for(const AVPixFmtDescriptor& layout) {
    if ((layout.flags & AV_PIX_FMT_FLAG_PAL) != 0) return AV_PIX_FMT_RGB32;
    if (std::string_view(layout.name).starts_with("mono")) return AV_PIX_FMT_GRAY8;
    if ((layout.flags & AV_PIX_FMT_FLAG_BAYER) != 0)
        return layout.comp[0].step == 1 ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGB48;
    if (std::string_view(layout.name).starts_with("xyz")) return AV_PIX_FMT_RGB48;
    return std::nullopt;
}

[[noreturn]] void refuse_format(const AVFrame& frame) {
    throw Error(fmt::format("cannot convert from the pixel format {}",
                            av_get_pix_fmt_name(static_cast<AVPixelFormat>(frame.format))));
}

FrameHandle repacked(const AVFrame& frame, AVPixelFormat format) {
    FrameHandle plain(allocated(av_frame_alloc()));
    plain->width = frame.width;
    plain->height = frame.height;
    plain->format = format;
    const std::unique_ptr<SwsContext, decltype(&sws_freeContext)> scaler(
        sws_getContext(frame.width, frame.height, static_cast<AVPixelFormat>(frame.format),
                       frame.width, frame.height, format,
                       SWS_POINT | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr,
                       nullptr, nullptr),
        sws_freeContext);
    if (!scaler || sws_scale_frame(scaler.get(), plain.get(), &frame) < 0) refuse_format(frame);
    return plain;
}

/// Component `c` of a frame of floats, through `curve` if there is one.
Plane float_plane(const AVFrame& frame, const AVPixFmtDescriptor& layout, int c,
                  const ColourSpace::Decode& curve) {
    if (layout.comp[c].depth != 32) refuse_format(frame);
    Plane plane = Plane::unfilled(frame.width, frame.height);
    std::array<const uint8_t*, 4> data{};
    std::copy_n(frame.data, data.size(), data.begin());
    tbb::parallel_for(0, frame.height, [&](int y) {
        std::vector<uint32_t> bits(frame.width);
        av_read_image_line2(bits.data(), data.data(), frame.linesize, &layout, 0, y, c, frame.width,
                            0, sizeof(float));
        std::ranges::transform(bits, plane.row(y), [&](uint32_t each) {
            const auto value = std::bit_cast<float>(each);
            return curve ? curve(value) : value;
        });
    });
    return plane;
}

Picture picture_of_floats(const AVFrame& frame, const AVPixFmtDescriptor& layout,
                          const ColourSpace& space) {
    Picture picture{.image = {}, .hdr = space.hdr || !space.curve(0)};
    for (int c = 0; c < 3; ++c) {
        picture.image[c] =
            float_plane(frame, layout, layout.nb_components < 3 ? 0 : c, space.curve(c));
    }
    if ((layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0) {
        picture.alpha = float_plane(frame, layout, layout.nb_components - 1, [](float alpha) {
            return alpha > 0 ? std::min(alpha, 1.0F) : 0;
        });
    }
    return picture;
}

}  // namespace

FrameConverter::FrameConverter(ColourSpace space) : space_(std::move(space)), lut_(space_, white) {}

Picture FrameConverter::operator()(const AVFrame& frame, const PixelCoding& coding) const {
    const AVPixFmtDescriptor& layout =
        *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const bool floats = (layout.flags & AV_PIX_FMT_FLAG_FLOAT) != 0;
    const std::optional<AVPixelFormat> plain = plain_format_for(layout);
    const FrameHandle copy = plain ? repacked(frame, *plain) : nullptr;
    Picture picture = floats ? picture_of_floats(frame, layout, space_)
                             : picture_of_codes(copy ? *copy : frame, coding);
    if (is_opaque(picture.alpha)) picture.alpha = {};
    const bool straight = !picture.alpha.empty() && !coding.premultiplied;
    if (floats || straight || !space_.is_curves_alone())
        finish_colour(picture.image, space_, straight ? &picture.alpha : nullptr);
    return picture;
}

Picture FrameConverter::picture_of_codes(const AVFrame& frame, const PixelCoding& coding) const {
    const PlanarFrame source(frame, coding);
    Image image = Image::unfilled(frame.width, frame.height);
    Plane alpha = source.has_alpha() ? Plane(frame.width, frame.height) : Plane();

    // Bands convert in parallel. They overlap, so that chroma is interpolated across their seams.
    constexpr int tallest_band = 288;
    constexpr int overlap = 4;
    const int height = static_cast<int>(source.format().height);
    const int bands = (height - 1) / tallest_band + 1;
    const int band = rounded_up((height - 1) / bands + 1, overlap);
    const int converted = std::min(band + 2 * overlap, height);
    const Graph graph = graph_to_rgb(source.format(), converted);
    tbb::parallel_for(0, frame.height, band, [&](int top) {
        const int bottom = std::min(top + band, frame.height);
        const auto take = [&](int y, int c, const uint16_t* codes, int left, int right) {
            if (y < top || y >= bottom) return;
            right = std::min(right, frame.width);
            if (c == 3) {
                std::transform(codes + left, codes + right, alpha.row(y) + left,
                               [](uint16_t code) { return 1.0F * code / white; });
                return;
            }
            const float* lut = lut_.of(c);
            float* light = image[c].row(y);
#pragma GCC unroll 8
            for (int x = left; x < right; ++x) light[x] = lut[codes[x]];
        };
        convert_band(graph, source, std::clamp(top - overlap, 0, height - converted), converted,
                     take);
    });
    return {.image = std::move(image), .hdr = space_.hdr, .alpha = std::move(alpha)};
}

}  // namespace rainshot
