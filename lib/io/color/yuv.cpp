#include "io/color/yuv.h"

#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/color/yuv.cpp"
#include <hwy/foreach_target.h>

#include "io/color/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

using namespace tone;

template <class Sample>
class YuvConverter {
public:
    YuvConverter(const RgbaView& rgba, const DisplayTransform& transform, YuvFormat format,
                 YuvPlanes& planes, ChromaSeams& seams)
        : rgba_(rgba),
          transform_(transform),
          format_(format),
          step_(static_cast<float>(1U << static_cast<unsigned>(format.bits - 8))),
          planes_(planes),
          seams_(seams),
          rows_(rgba, transform) {}

    /// Tiles `first` to `end` of one row of tiles, in long rows of pixels, which prefetch well.
    void convert(int tile_row, int first, int end) {
        const int left = first * tile_size;
        const int right = end * tile_size;
        const int bottom = std::min((tile_row + 1) * tile_size, rgba_.height());
        blue_.resize(margin + right - left);
        red_.resize(margin + right - left);
        for (int y = tile_row * tile_size; y < bottom; ++y) {
            store_luma(y, left, right);
            if (format_.alpha) store_alpha(y, left, right);
            if ((y + 1) % format_.chroma_height != 0) continue;
            store_chroma(0, &blue_[margin], y / format_.chroma_height, first, end);
            store_chroma(1, &red_[margin], y / format_.chroma_height, first, end);
        }
    }

private:
    /// Room for a pixel to the left of the sums, which leaves them as well aligned as they were.
    static constexpr int margin = tile_size;

    static Sample* row_of(BytePlane& plane, int y) {
        return reinterpret_cast<Sample*>(plane.row(y));
    }

    template <class D>
    static HWY_INLINE void store(D d, hn::Vec<D> code, Sample* place) {
        hn::StoreU(quantised<Sample>(d, code), hn::Rebind<Sample, D>(), place);
    }

    /// Also adds the row to the sums for chroma.
    void store_luma(int y, int left, int right) {
        const Lanes d;
        const RgbRow row = rows_.row(y, left, right);
        const bool continues = y % format_.chroma_height != 0;
        const Floats black = all(16 * step_);
        const Floats range = all(219 * step_);
        Sample* out = row_of(planes_[0], y);
        float* blue = &blue_[margin];
        float* red = &red_[margin];
        for (int x = left; x < right;
             x += hn::Lanes(d), blue += hn::Lanes(d), red += hn::Lanes(d)) {
            const Colours value = display_values(row, x, transform_);
            const Floats luma = luma_of(value);
            store(d, hn::MulAdd(luma, range, black + dither(d, x, y, transform_)), out + x);
            hn::StoreU((value.blue - luma) + (continues ? hn::LoadU(d, blue) : all(0)), d, blue);
            hn::StoreU((value.red - luma) + (continues ? hn::LoadU(d, red) : all(0)), d, red);
        }
    }

    void store_alpha(int y, int left, int right) {
        const Lanes d;
        for (int x = left; x < right; x += hn::Lanes(d)) {
            const Floats alpha =
                rgba_.alpha == nullptr ? all(1) : load_up_to(rgba_.alpha->row(y) + x, 1);
            store(d, alpha * all(256 * step_ - 1), row_of(planes_[3], y) + x);
        }
    }

    /// Row y of Cb (0) or Cr (1) in tiles `first` to `end`, from the sums of their pixels.
    void store_chroma(int channel, float* sums, int y, int first, int end) {
        const hn::CappedTag<float, tile_size / 2> d;
        const int count = (end - first) * tile_size;
        if (format_.chroma_width == 1) {
            for (int i = 0; i < count; i += hn::Lanes(d))
                store_difference(d, hn::LoadU(d, sums + i), channel, first * tile_size + i, y);
            return;
        }

        const int columns = tiles_over(rgba_.width());
        ChromaSeam* seams = &seams_[channel][static_cast<size_t>(y) * columns];
        sums[-1] = first == 0 ? sums[0] : seams[first].before;
        for (int tile = first; tile < end; ++tile) {
            const float* pixels = sums + (tile - first) * tile_size;
            seams[tile] = {pixels[-1], pixels[0], pixels[1]};
        }
        for (int i = 0; i < count; i += 2 * hn::Lanes(d)) {
            auto before = hn::Zero(d);
            auto even = hn::Zero(d);
            auto odd = hn::Zero(d);
            hn::LoadInterleaved2(d, sums + i - 1, before, even);
            hn::LoadInterleaved2(d, sums + i, even, odd);
            store_difference(d, tent(d, before, even, odd), channel, (first * tile_size + i) / 2,
                             y);
        }
        if (end == columns) return;
        ChromaSeam& next = seams[end];
        next.before = sums[count - 1];
        const hn::CappedTag<float, 1> one;
        store_difference(one,
                         tent(one, hn::Set(one, next.before), hn::Set(one, next.first),
                              hn::Set(one, next.second)),
                         channel, end * tile_size / 2, y);
    }

    template <class D>
    static HWY_INLINE hn::Vec<D> tent(D d, hn::Vec<D> before, hn::Vec<D> middle, hn::Vec<D> after) {
        return ((before + after) + (middle + middle)) * hn::Set(d, 0.25F);
    }

    /// (x, y) counts chroma samples.
    template <class D>
    HWY_INLINE void store_difference(D d, hn::Vec<D> sum, int channel, int x, int y) {
        const float weight = channel == 0 ? blue_weight : red_weight;
        const auto gain = hn::Set(
            d, 224 * step_ / (2 * (1 - weight)) / static_cast<float>(format_.chroma_height));
        const auto grey = hn::Set(d, 128 * step_);
        store(d, hn::MulAdd(sum, gain, grey + dither(d, x, y, transform_)),
              row_of(planes_[1 + channel], y) + x);
    }

    const RgbaView& rgba_;
    const DisplayTransform& transform_;
    YuvFormat format_;
    float step_;  ///< One 8-bit step.
    YuvPlanes& planes_;
    ChromaSeams& seams_;
    StraightRows rows_;
    /// B' - Y' and R' - Y', summed down the rows that one chroma sample covers.
    std::vector<float> blue_;
    std::vector<float> red_;
};

/// Converts each run of changed tiles in one row of tiles.
void convert_tiles(const RgbaView& rgba, const DisplayTransform& transform, YuvFormat format,
                   int row, const std::vector<bool>& changed, YuvPlanes& planes,
                   ChromaSeams& seams) {
    const int columns = static_cast<int>(changed.size());
    YuvConverter<uint8_t> narrow(rgba, transform, format, planes, seams);
    YuvConverter<uint16_t> wide(rgba, transform, format, planes, seams);
    for (int first = 0; first < columns;) {
        int end = first;
        while (end < columns && changed[end]) ++end;
        if (end > first)
            format.bits > 8 ? wide.convert(row, first, end) : narrow.convert(row, first, end);
        first = end + 1;
    }
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_tiles);

}  // namespace

YuvPicture::YuvPicture(int width, int height, YuvFormat format) : format_(format) {
    const auto add_plane = [&](int across, int down) {
        const ptrdiff_t stride = tiles_over(width) * tile_size / across * (format.bits > 8 ? 2 : 1);
        planes_.push_back(
            {stride, std::vector<uint8_t>(stride * tiles_over(height) * tile_size / down)});
    };
    add_plane(1, 1);
    add_plane(format.chroma_width, format.chroma_height);
    add_plane(format.chroma_width, format.chroma_height);
    if (format.alpha) add_plane(1, 1);
    for (auto& seams : seams_)
        seams.resize(static_cast<size_t>(tiles_over(width)) * height / format.chroma_height);
}

void YuvPicture::update(const RgbaView& rgba, std::span<const uint64_t> tile_hashes,
                        const DisplayTransform& transform) {
    const bool comparable = !tile_hashes.empty() && tile_hashes.size() == tile_hashes_.size() &&
                            transform.roll_off == roll_off_;
    const RgbaView shown = format_.alpha ? rgba : rgba.over_black();
    const int columns = tiles_over(rgba.width());
    tbb::parallel_for(0, tiles_over(rgba.height()), [&](int row) {
        std::vector<bool> changed(columns);
        for (int column = 0; column < columns; ++column) {
            const int tile = row * columns + column;
            changed[column] = !comparable || tile_hashes[tile] != tile_hashes_[tile];
        }
        HWY_DYNAMIC_DISPATCH(convert_tiles)(shown, transform, format_, row, changed, planes_,
                                            seams_);
    });
    tile_hashes_.assign(tile_hashes.begin(), tile_hashes.end());
    roll_off_ = transform.roll_off;
}

}  // namespace rainshot
#endif
