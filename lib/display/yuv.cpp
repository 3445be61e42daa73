#include "display/yuv.h"

#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "display/yuv.cpp"
#include <hwy/foreach_target.h>

#include "display/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

using namespace tone;

using TileRow = std::array<float, tile_size>;

HWY_INLINE void store_luma(Floats luma, int x, int y, BytePlane& plane) {
    const Lanes d;
    const Floats code = hn::MulAdd(luma, all(219), all(16) + dither(d, x, y));
    hn::StoreU(quantised<uint8_t>(d, code), hn::Rebind<uint8_t, Lanes>(), plane.row(y) + x);
}

/// `sums` holds a primary less luma, summed down each column of two pixels; `weight` is that
/// primary's share of luma. (x, y) counts chroma samples.
HWY_INLINE void store_chroma(const TileRow& sums, float weight, int x, int y, BytePlane& plane) {
    using Half = hn::CappedTag<float, tile_size / 2>;
    const Half d;
    const auto gain = hn::Set(d, 224 / (2 * (1 - weight)) / 4);
    for (int i = 0; i < tile_size / 2; i += hn::Lanes(d)) {
        auto left = hn::Zero(d);
        auto right = hn::Zero(d);
        hn::LoadInterleaved2(d, &sums[2 * i], left, right);
        const auto code = hn::MulAdd(left + right, gain, hn::Set(d, 128) + dither(d, x + i, y));
        hn::StoreU(quantised<uint8_t>(d, code), hn::Rebind<uint8_t, Half>(), plane.row(y) + x + i);
    }
}

/// Tiles `first` to `end` of one row of tiles, in long rows of pixels, which prefetch well.
void convert_tiles(const Image& image, bool roll_off, int tile_row, int first, int end,
                   YuvPlanes& planes) {
    const Lanes d;
    const int bottom = std::min((tile_row + 1) * tile_size, image.height());
    for (int y = tile_row * tile_size; y < bottom; y += 2) {
        for (int x = first * tile_size; x < end * tile_size; x += tile_size) {
            TileRow blue;
            TileRow red;
            for (int i = 0; i < tile_size; i += hn::Lanes(d)) {
                const Colours upper = display_values(image, x + i, y, roll_off);
                const Colours lower = display_values(image, x + i, y + 1, roll_off);
                const Floats upper_luma = brightness(upper);
                const Floats lower_luma = brightness(lower);
                store_luma(upper_luma, x + i, y, planes[0]);
                store_luma(lower_luma, x + i, y + 1, planes[0]);
                hn::StoreU((upper.blue - upper_luma) + (lower.blue - lower_luma), d, &blue[i]);
                hn::StoreU((upper.red - upper_luma) + (lower.red - lower_luma), d, &red[i]);
            }
            store_chroma(blue, blue_weight, x / 2, y / 2, planes[1]);
            store_chroma(red, red_weight, x / 2, y / 2, planes[2]);
        }
    }
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_tiles);

BytePlane plane_over(int width, int height, int samples_per_tile_side) {
    const ptrdiff_t stride = tiles_over(width) * samples_per_tile_side;
    return {stride, std::vector<uint8_t>(stride * tiles_over(height) * samples_per_tile_side)};
}

}  // namespace

YuvPicture::YuvPicture(int width, int height)
    : planes_{plane_over(width, height, tile_size), plane_over(width, height, tile_size / 2),
              plane_over(width, height, tile_size / 2)} {}

void YuvPicture::update(const Image& image, std::span<const uint64_t> stamps, bool roll_off) {
    const bool comparable =
        !stamps.empty() && stamps.size() == stamps_.size() && roll_off == roll_off_;
    const int columns = tiles_over(image.width());
    tbb::parallel_for(0, tiles_over(image.height()), [&](int row) {
        const auto changed = [&](int column) {
            const int tile = row * columns + column;
            return !comparable || stamps[tile] != stamps_[tile];
        };
        for (int first = 0; first < columns;) {
            int end = first;
            while (end < columns && changed(end)) ++end;
            if (end > first) {
                HWY_DYNAMIC_DISPATCH(convert_tiles)(image, roll_off, row, first, end, planes_);
            }
            first = end + 1;
        }
    });
    stamps_.assign(stamps.begin(), stamps.end());
    roll_off_ = roll_off;
}

}  // namespace rainshot
#endif
