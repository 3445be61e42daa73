#include "io/movies/frame_converter.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/movies/frame_converter.cpp"
#include <hwy/foreach_target.h>

#include "io/movies/component_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The row-major matrix from a frame's first three components to R', G' and B'.
ColourSpace::Matrix matrix_of(const PixelCoding& coding, bool grey) {
    if (grey) return {{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
    if (!coding.luma_coefficients) return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const auto [red, blue] = *coding.luma_coefficients;
    const float green = 1 - red - blue;
    return {{{1, 0, 2 * (1 - red)},
             {1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green},
             {1, 2 * (1 - blue), 0}}};
}

void convert_rows(const AVFrame& frame, const PixelCoding& coding, const TransferLut& lut,
                  const tbb::blocked_range<int>& rows, Image& image, Plane& alpha) {
    const hn::CappedTag<float, tile_size> d;
    const int count = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format))->nb_components;
    const bool grey = count < 3;
    const ColourSpace::Matrix matrix = matrix_of(coding, grey);
    std::vector<ComponentRows> components;
    components.reserve(count);
    for (int c = 0; c < count; ++c) components.emplace_back(frame, coding, c);
    const auto white = hn::Set(d, FrameConverter::white);

    for (int y = rows.begin(); y < rows.end(); ++y) {
        const float* first = components[0].row(y);
        const float* second = grey ? first : components[1].row(y);
        const float* third = grey ? first : components[2].row(y);
        for (int c = 0; c < 3; ++c) {
            const auto from_first = hn::Set(d, matrix[c][0]);
            const auto from_second = hn::Set(d, matrix[c][1]);
            const auto from_third = hn::Set(d, matrix[c][2]);
            const float* table = lut.of(c);
            float* light = image[c].row(y);
            for (size_t x = 0, width = frame.width; x < width; x += hn::Lanes(d)) {
                const auto value = hn::LoadU(d, first + x) * from_first +
                                   hn::LoadU(d, second + x) * from_second +
                                   hn::LoadU(d, third + x) * from_third;
                const auto code = hn::NearestInt(hn::Clamp(value * white, hn::Zero(d), white));
                hn::StoreU(hn::GatherIndex(d, table, code), d, light + x);
            }
        }
        if (!alpha.empty()) std::copy_n(components.back().row(y), frame.width, alpha.row(y));
    }
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_rows);

}  // namespace

FrameConverter::FrameConverter(ColourSpace space) : space_(std::move(space)), lut_(space_, white) {}

Picture FrameConverter::operator()(const AVFrame& frame, const PixelCoding& coding) const {
    const auto flags = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format))->flags;
    Image image = Image::unfilled(frame.width, frame.height);
    Plane alpha = (flags & AV_PIX_FMT_FLAG_ALPHA) != 0 ? Plane(frame.width, frame.height) : Plane();
    tbb::parallel_for(tbb::blocked_range(0, frame.height, 64), [&](const auto& rows) {
        HWY_DYNAMIC_DISPATCH(convert_rows)(frame, coding, lut_, rows, image, alpha);
    });
    if (!space_.is_curves_alone() || !alpha.empty())
        finish_colour(image, space_, alpha.empty() ? nullptr : &alpha);
    return {.image = std::move(image), .hdr = space_.hdr};
}

}  // namespace rainshot
#endif
